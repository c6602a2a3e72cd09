template<class T> bool Box<T>::unset(const char* p){return p==none();}
