#pragma once
template <class T> int run() { try { return step(); } catch (int n) { return n; } }
inline int helper_of_box() { return 0; }
