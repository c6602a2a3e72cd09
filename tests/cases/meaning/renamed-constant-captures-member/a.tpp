static const int capacity=4;
template<class T> int a(T){ return capacity; }
