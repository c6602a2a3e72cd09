template <class T> bool Registry<T>::entry = ++count;
struct Builtins { static void link() { Plugin<Dog> dog; } };
