#pragma once
extern "C" int printf(const char*, ...);
struct Registrar { Registrar(const char* n) { printf("enrol %s\n", n); } };
template <class T> struct Registry { static Registrar entry; };
