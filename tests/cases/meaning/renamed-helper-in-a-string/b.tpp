static int helper() { return 2; }
template <class T> void b(T) { CALL(helper); }
