namespace lib { namespace json { template <class T> int encode(T v) { return weight(v); } } }
