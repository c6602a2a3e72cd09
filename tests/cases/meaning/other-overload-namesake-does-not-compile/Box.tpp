inline int one(){return 1;}
template<class T> int Box<T>::put(Handle w){return gui_width(0);}
