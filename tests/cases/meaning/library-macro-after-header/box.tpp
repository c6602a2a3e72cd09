#include <vector>
template <class T> int Box<T>::get() { return sizeof(T) + std::vector<int>().size(); }
