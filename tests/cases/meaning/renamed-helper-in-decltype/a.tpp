static int weight(int) { return 1; }
template <class T> int first(T) { return weight(0); }
