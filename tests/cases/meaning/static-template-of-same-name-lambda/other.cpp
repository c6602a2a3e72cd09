template <class T> static int twice(T& job) { return job * 2; }
int other() { int x = 4; return twice(x); }
