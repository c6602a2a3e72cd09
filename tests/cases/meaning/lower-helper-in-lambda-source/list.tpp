#include <utility>
template <class T> T& List<T>::front() { return item; }
