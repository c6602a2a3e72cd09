template<class T> int get(T) { return 1; }
#pragma pop_macro("LIMIT")
