template<class T> const char* Box<T>::state(){ return idle.name; }
