SORT_BEGIN
template <class T> int algorithm(T) { return 2; }
SORT_END
