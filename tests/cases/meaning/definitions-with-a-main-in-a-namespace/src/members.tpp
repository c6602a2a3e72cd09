template <class T> int Box<T>::get() const { return 7; }
namespace worker { int main(); }
#ifdef SELF_TEST
int main() {}
#endif
