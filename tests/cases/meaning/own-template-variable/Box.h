#pragma once
template <class T> struct Box { T v; T get() const; };
inline int next;
template <class T> int id = ++next;
