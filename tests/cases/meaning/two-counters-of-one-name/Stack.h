#pragma once
template <class T> struct Stack { int size() const; int n = 7; };
