template<class T> int show(T){ return 1; }
