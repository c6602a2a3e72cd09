template<class T> const char* skip(T);
