#pragma once
template <class T> struct Box { T v; T get() const; static T n; };
