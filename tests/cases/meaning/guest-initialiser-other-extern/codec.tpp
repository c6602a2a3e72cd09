static int calls;
template <> struct Limit<long> { static constexpr int& of = high; };
template <class T> int next() { return ++calls; }
