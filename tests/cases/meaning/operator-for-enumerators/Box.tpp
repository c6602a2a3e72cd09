inline bool operator<(Level a, Level b) { return int(a) > int(b); }
template <class T> T Box<T>::get(T x) const { return x; }
