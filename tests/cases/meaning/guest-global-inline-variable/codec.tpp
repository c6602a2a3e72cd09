static int calls;
template <> struct Width<long> { static constexpr int value = 7; };
template <class T> int next() { return ++calls; }
