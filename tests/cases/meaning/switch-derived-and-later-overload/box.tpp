template <class T> const char* Box<T>::name(T x) { return show(x); }
