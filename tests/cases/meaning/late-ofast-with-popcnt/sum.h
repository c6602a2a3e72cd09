template <class T> T sum(const T*, int);
