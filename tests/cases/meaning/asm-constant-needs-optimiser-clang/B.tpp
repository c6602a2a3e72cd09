template <class T> int call(T t) { return shl(t, 3); }
