template <class T> const void* fail(T) { return timeout.id(); }
