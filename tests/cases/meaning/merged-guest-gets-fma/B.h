template <class T> T ma(T, T, T);
