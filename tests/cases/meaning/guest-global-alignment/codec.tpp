static int calls;
template <> struct Align<long> { static constexpr int value = 4096; };
template <class T> int next() { return ++calls; }
