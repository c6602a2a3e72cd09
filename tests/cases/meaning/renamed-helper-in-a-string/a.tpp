static int helper() { return 1; }
template <class T> void a(T) { CALL(helper); }
