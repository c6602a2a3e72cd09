template <class T> int Codec<T>::id() { return kind(0); }
#ifdef HAS_POINTERS
template <class T> int Codec<T*>::id() { return 0; }
#endif
