#pragma once
#include <cstdio>
extern int count;
struct Hook{Hook(int n){count+=n;}}; constexpr int weight=3;
template<class T> Hook hook(weight);
template<class T> struct Box{void touch();};
