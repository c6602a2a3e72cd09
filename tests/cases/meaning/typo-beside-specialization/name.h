#pragma once
template<class T> const char* name(){return "generic";}
template<class T> int dump(const T&);
