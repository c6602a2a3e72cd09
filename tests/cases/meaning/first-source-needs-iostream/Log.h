template<class T> void show(T);
