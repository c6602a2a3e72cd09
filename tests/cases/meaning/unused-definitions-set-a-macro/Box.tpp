template <class T> int Entry<T>::entry = note();
template <class T> int Box<T>::get() const {
#ifdef TUNING
    return TUNING;
#endif
    return Entry<T>::entry;
}
