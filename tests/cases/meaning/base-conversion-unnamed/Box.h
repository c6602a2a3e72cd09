#pragma once
template <class T> struct Box { T v; T get() const; };
struct Base {};
struct Derived;
Derived* current();
inline const char* what(const void*) { return "pointer"; }
inline const char* what(const Base*) { return "Base"; }
