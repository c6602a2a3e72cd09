template<class T> const char* price(T){ return kind(2.5); }
