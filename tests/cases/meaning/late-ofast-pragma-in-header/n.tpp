template <class T> bool nan(T t) { return t != t; }
