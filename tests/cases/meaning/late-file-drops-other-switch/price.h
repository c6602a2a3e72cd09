#pragma once
inline const char* kind(int){return "int";}
template<class T> const char* price(T);
#ifdef PRICE_TEMPLATES
#include "price.tpp"
#endif
