template <class A, class B> unsigned Pair<A, B>::hash() const { return detail::mix(hash_of(a), b); }
