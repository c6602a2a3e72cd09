#pragma once
template <class T> struct Box { T v; T get() const; };
template <class T> const char* name() { return "any"; }
