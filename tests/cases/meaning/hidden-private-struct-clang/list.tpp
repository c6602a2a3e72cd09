template <class T> void List<T>::add(const T& item) { items[size++] = item; }
template <class T> template <class F> void List<T>::each(F f) const {
    for (int i = 0; i < size; ++i) f(items[i]);
}

