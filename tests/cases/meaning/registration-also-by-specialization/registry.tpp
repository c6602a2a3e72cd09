template <class T> bool Registry<T>::entry = ++count;
template <class T> void warm();
template <> void warm<Dog>() { Plugin<Dog> dog; }
