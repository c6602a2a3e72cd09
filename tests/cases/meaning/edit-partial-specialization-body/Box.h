#pragma once
template <class T> struct Box { T v; T get() const; };
template <class T> struct Cost { static int of() { return 1; } };
