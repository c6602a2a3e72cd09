template <class F> int retry(F f) { return f() + 100; }
