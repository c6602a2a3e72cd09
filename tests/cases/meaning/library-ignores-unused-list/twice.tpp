template <class T> T twice(T value) { return 2 * value; }
