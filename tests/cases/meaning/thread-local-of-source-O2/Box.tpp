#pragma once
template <class T> int run(T t) { return t.go(); }
inline int helper_of_box() { return 0; }
