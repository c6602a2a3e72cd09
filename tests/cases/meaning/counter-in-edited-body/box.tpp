inline int twice(int x) { return 2 * x; }
#define CAT2(a, b) a##b
#define CAT(a, b) CAT2(a, b)
#define TRACE int CAT(trace, __COUNTER__) = 0
template <class T> int Box<T>::get() { return twice(1); }
