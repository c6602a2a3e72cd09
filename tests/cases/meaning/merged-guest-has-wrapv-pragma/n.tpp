static int calls;
template <class T> bool grows(T t) { ++calls; T u = t + 1; return u > t; }
