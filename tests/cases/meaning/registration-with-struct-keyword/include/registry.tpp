template <class T> struct record Registry<T>::entry{++enrolled};
