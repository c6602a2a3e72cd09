#ifndef VEC_H
#define VEC_H
namespace num {
template <class T, int N> struct Vec { T x; };
template <class T, int N> Vec<T, N> operator+(const Vec<T, N>&, const Vec<T, N>&);
}
#endif
