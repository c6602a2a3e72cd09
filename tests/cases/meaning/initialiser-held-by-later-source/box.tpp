#pragma once
inline int table; struct Init{ Init(){ table=42; } };
static Init init;
template<class T> T Box<T>::get(){ return table; }
