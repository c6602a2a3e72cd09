static int calls;
inline int bump() { return 0; }
template <class T> std::string Tag<T>::text = "abc";
template <class T> int Tag<T>::size() { ++calls; return text.size(); }
