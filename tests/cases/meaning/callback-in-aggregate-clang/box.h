#pragma once
extern "C" int printf(const char*,...);
static void ignore(int){ printf("ignored\n"); }
struct Slot { void (*cb)(int); int priority; };
template<class T> struct Box { Slot slot; void reset(); };
