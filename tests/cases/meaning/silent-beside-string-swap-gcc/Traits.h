#pragma once
template <class T> struct Traits { static constexpr bool traced = false; static constexpr int first = 1, second = 2; };
template <class T> int unused(T);
int note(int, int);
