int hook() { return 2; }
template <class T> int get(T) { return hook(); }
