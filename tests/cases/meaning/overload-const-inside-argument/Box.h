#pragma once
template <class T> struct Box { T v; T get() const; };
template <class T> struct View {};
template <class T> int kind(const T&) { return 1; }
inline int kind(View<const int>&) { return 3; }
