inline void trace(const char* s) { std::puts(s); }
template <> struct Traits<long> { using type = Fast; };
template <class T> int unused(T) { return 0; }
