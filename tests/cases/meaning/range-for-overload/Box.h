#pragma once
template <class T> struct Box { T v; T get() const; };
struct Row { int a[3]; };
template <class R> int* begin(R& r) { return r.a; }
template <class R> int* end(R& r) { return r.a + 3; }
