template <class T> double distance(const T a, const double b) { return magnitude(a - b); }
