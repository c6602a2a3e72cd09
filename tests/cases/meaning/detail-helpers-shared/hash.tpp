namespace detail { template <class T> unsigned mix(unsigned seed, T v) { return seed * 31 + unsigned(v); } }
template <class T> unsigned hash_of(const T& v) { return detail::mix(7, v); }
