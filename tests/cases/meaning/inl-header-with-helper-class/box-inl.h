namespace detail { struct Bump { int operator()(int& n) const { return ++n; } }; }
static int count;
template <class T> int Box<T>::get() { return detail::Bump()(count); }
