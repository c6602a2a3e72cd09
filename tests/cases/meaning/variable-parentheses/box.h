#pragma once
extern "C" int printf(const char*,...);
struct Registrar;
template<class T> extern Registrar entry;

