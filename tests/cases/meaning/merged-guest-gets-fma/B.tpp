static volatile int calls;
template <class T> T ma(T a, T b, T c) { calls = calls + 1; return a * b + c; }
