template <class T> bool Registry<T>::entry = ++count;
inline void touch() { (void)&Registry<Dog>::entry; }
void link_builtins() { touch(); }
