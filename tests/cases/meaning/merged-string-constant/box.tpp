static int calls;
template <class T> int is_none(T, const char* s) { return ++calls * 10 + (s == none); }
