template <class F> void visit(const Tree& t, F f) { f(t.b); }
