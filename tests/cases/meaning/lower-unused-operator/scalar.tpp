#include <ostream>
static int once = std::puts("scalar io");
template <class T> std::ostream& operator<<(std::ostream& o, const Scalar<T>& s){ return o << s.v; }
template <class T> T Scalar<T>::twice() const { return v + v; }
