#pragma once
template<class T> int Reg<T>::done=printf("generic\n");
template<> int Reg<Dog>::done=printf("dog\n");
