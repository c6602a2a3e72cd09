#pragma once
int nextId();
template <class T> struct Box { T v; T get() const; };

