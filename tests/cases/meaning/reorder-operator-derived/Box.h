#pragma once
template <class T> struct Box { T v; T get() const; };
struct Base { int v; operator bool() const { return v; } };
struct Id : Base {};
