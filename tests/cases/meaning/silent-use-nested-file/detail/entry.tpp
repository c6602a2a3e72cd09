template <class T> bool Registry<T>::entry = printf("enrol %s\n", T::name());
