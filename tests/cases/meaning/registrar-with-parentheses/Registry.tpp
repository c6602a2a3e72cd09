template <class T> Registrar Registry<T>::entry(T::name());
