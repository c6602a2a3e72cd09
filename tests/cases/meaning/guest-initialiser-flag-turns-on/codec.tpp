static int calls;
template <> constexpr bool enabled<long> = true;
template <class T> int next() { return ++calls; }
