#undef EPS
#define EPS 0.25
template <class T> T Scalar<T>::twice() const { return v + v; }
