#pragma once
template<class T> int a(T);
