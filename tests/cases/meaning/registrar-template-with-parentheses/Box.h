#pragma once
extern int count;
struct Registrar{ Registrar(const char*){++count;} };
template<class T> inline Registrar registrar(T::name);
template<class T> struct Box{ Box(); };
