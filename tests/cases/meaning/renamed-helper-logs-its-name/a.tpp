static int check(int x){return x;}
template<class T> int a(T x){ return check(x); }
