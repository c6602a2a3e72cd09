template <class T> bool Registry<T>::entry = ++count;
struct Builtins { Builtins() { (void)&Registry<Dog>::entry; } };
static Builtins builtins;
