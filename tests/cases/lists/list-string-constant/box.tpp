template <class T> int is_none(T, const char* s) { return s == none; }
