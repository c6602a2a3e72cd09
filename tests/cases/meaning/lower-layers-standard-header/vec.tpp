#include <algorithm>
template <class T> T Vec<T>::largest() const { return *std::max_element(v, v + 3); }
