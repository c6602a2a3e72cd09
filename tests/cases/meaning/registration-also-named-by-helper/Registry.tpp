template <class T> bool Registry<T>::entry = enrol(T::name);
inline bool has_default() { return Registry<Dog>::entry; }
