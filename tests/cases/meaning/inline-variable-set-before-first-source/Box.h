template<class T> T scaled(T);
