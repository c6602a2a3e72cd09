template<class T> const char* Box<T>::state(){ return states[0]; }
