template <class T> Error load(T) { return Error(io); }
