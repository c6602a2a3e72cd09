template <class T> int show(T) { return kind(0); }
template <class T> int show(T, int) { return 0; }
