
template <class T> T Vec<T>::norm() const {
 return x + EPS;
}
