template <class T> int call(T t) { return hook(t); }
