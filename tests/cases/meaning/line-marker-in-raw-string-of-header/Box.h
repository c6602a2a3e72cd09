#pragma once
template <class T> struct Box { T v; int get() const; };
inline const char* sample = R"(
# 1 "input.c" 1
int x;
)";
