template<> inline int Box<int>::get() const {return 50;}
