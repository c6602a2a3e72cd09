template <class T> T scale(T x);
