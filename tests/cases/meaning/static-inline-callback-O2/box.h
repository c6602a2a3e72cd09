#pragma once
extern "C" int printf(const char*,...);
static inline void ignore(int){ printf("ignored\n"); }
template<class T> struct Box { void (*cb)(int); void reset(); };
