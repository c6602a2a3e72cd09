inline int twice(int x){return 2*x;}
#undef twice
#define twice(x) x+x
template<class T> T id(T);
