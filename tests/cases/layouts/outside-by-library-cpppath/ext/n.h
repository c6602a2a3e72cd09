#pragma once
extern "C" int printf(const char*, ...);
template<class T> struct N{ const char* f(){return "generic";} int g(); };
