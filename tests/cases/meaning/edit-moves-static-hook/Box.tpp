#pragma once
template <class T> int run(T t) { return hook(t); }
inline int helper_of_box() { return 0; }
