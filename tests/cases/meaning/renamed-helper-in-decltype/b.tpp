static int weight(int) { return 2; }
template <class T> auto has(T x, int) -> decltype(weight(x), 0) { return 50; }
template <class T> int has(T, long) { return weight(0); }
template <class T> int second(T x) { return has(x, 0); }
