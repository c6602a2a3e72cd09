#include <string>
template <class T> T Box<T>::get() const { return v; }
