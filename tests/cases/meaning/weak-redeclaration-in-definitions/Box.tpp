void hook() __attribute__((weak));
template<class T> int get(T) { return 1; }

