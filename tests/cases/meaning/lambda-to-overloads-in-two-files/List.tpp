template <class F> void visit(const List& l, F f) { f(l.a); }
