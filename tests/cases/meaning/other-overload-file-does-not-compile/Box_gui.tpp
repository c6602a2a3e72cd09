inline int margin(){return 1;}
template<class T> int Box<T>::put(Window* w){return gui_width(0)+margin();}
