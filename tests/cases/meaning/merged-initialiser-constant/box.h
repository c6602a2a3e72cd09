#pragma once
extern "C" int printf(const char*,...);
struct A{}; struct B{}; int note(int); char kind(...); template<class T> struct Val{ static int v; };
