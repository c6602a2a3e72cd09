#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
struct Slow{}; struct Fast{}; int pick(Slow); int pick(Fast);
template<class T> struct Tr{ using tag=Slow; };

