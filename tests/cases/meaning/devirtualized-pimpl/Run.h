template <class T> int twice(T& job);
