template <class A, class B> auto plus(A a, B b) { return a + b; }
