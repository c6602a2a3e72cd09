template <class T> bool Registry<T>::entry = ++count;
static Plugin<Dog> builtin_dog;
