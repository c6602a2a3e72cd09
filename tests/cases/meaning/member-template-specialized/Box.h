#pragma once
template <class T> struct Box { T v; T get() const; };
template <class T> struct Out { template <class U> int put(U) { return 1; } };
