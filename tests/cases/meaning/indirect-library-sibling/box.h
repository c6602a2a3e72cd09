#pragma once
template <class T> struct Vec { int n = 0; void grow(); void push(T); };
