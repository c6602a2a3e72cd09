template<class T> int run(T t, int){ return 7; }
