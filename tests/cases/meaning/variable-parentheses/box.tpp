#pragma once
struct Registrar{ Registrar(const char*n){ printf("%s\n",n);} };
template<class T> Registrar entry(T::name());
