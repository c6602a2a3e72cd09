#pragma once
extern "C" int printf(const char*, ...);
#define CAT(a, b) a##b
#define SECOND(a, b, ...) b
#define PICK(...) SECOND(__VA_ARGS__)
#define ENABLED(n) PICK(CAT(HAVE_, n), 0, )
template<class T> int get(T);
