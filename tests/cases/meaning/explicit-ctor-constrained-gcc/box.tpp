template<class T> Box::Box(T):v(1){}
template<std::integral T> Box::Box(T):v(2){}
