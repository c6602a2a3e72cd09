template <class T, class F> int apply(List<T>& l, F f) { return f(std::move(l.front())); }
