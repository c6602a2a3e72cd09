#pragma once
template <class T> struct Box { T v; T get() const; };
template <class T> int show(const T&) { return 1; }
