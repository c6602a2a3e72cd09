template <class T> const char* lookup(T n) { return n ? "found" : defaults.name; }
