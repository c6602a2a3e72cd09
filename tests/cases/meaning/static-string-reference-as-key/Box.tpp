template<class T> Key find(T) { return none(); }
