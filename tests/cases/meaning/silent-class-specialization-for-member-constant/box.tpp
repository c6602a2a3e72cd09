#pragma once
template<class T> T Box<T>::get(){ return 1; }
#include "limits_.h"
template<> struct Buf<Limits::small>{ static int id(){return 7;} };
