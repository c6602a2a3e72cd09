#ifndef VEC_H
#define VEC_H
template <class T> struct Vec { T v[3]; T largest() const; };
#endif
