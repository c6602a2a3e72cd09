template <class T> bool Key<T>::operator==(const Key&) const = default;
