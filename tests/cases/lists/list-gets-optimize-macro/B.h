template <class T> int call(T);
