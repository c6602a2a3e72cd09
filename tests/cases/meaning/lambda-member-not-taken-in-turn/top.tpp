template <class T> int top(T x) { return 10 + get(x); }
