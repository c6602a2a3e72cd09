template<class T> const int* find(T) { return none; }
