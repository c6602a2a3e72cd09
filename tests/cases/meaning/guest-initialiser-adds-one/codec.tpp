static int calls;
template <> struct Base<long> { static constexpr int first = 1; };
template <class T> int next() { return ++calls; }
