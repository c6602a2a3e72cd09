template<class T> int run(T t){ return t.go(); }
