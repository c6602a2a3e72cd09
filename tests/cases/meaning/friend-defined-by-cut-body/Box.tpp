template<class T> int get(T t) { return rank(t); }
