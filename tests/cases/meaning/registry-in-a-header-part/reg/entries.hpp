template <class T> Entry Plugin<T>::entry = Entry(T::id);
