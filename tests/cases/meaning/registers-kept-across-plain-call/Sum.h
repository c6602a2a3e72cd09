template <class T> T step(T x);
template <class T> int sum(T* items, int n);
