#pragma once
template <class T> struct Box { T v; T twice() const; };
inline double exact(double a, double b) {
#pragma STDC FP_CONTRACT OFF
  return a * b + 1;
}
