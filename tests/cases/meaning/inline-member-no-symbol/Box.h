#pragma once
extern int enrolled;
template <class T> struct Box { T v; T get() const; };

