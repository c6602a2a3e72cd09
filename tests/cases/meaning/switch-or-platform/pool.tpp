template <class T> int Pool<T>::workers() const {
#ifdef EMSCRIPTEN
    return 1;
#else
    return 8;
#endif
}
