static int count;
template <class T> Box::Box(T) : v(100 + ++count) {}
template <std::integral T> Box::Box(T) : v(200 + ++count) {}
