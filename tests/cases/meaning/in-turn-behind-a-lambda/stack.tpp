inline int width(double){return 8;}
template<class T> int top(T){ return 1; }
