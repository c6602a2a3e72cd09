#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> requires (sizeof(T)==8) struct lib::Name<T> { static int id(){return 7;} };
