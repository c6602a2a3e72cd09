#pragma once
extern "C" int printf(const char*,...);
struct Registrar{ Registrar(const char*n){ printf("%s\n",n);} };
template<class T> extern Registrar entry;

