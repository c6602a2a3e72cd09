inline int pick(double){ return 2; }
inline int Arena::take(int n){ return used += n; }
template <class T> int Arena::size(){ return sizeof(T); }
