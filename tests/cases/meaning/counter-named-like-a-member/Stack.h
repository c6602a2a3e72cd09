#pragma once
template <class T> struct Stack { int count() const; int n = 7; };
