namespace lib {
namespace detail {
template <class T> T same(T value) { return value; }
}
template <class T> T Box<T>::get() const { return detail::same(v); }
}
