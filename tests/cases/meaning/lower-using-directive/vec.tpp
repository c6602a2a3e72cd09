
template <class T> T Vec<T>::norm() const {
 return abs(x);
}
