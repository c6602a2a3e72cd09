template <class T> int sum(T) { return 1; }
