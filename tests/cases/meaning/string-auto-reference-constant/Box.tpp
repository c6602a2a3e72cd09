template<class T> const char* find(T) { return none; }
