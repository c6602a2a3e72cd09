template <class T> int total(T t) { return price(t) + 1; }
