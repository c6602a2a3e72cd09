template <class T> int algorithm(T) { return 1; }
