template <class T> static T scale(T x) { return x * 10; }
int other() { return scale(1); }
