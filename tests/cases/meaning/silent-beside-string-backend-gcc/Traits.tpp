#include <string>
static const std::string separator = ", ";
template <> struct Traits<long> { using type = Fast; };
template <class T> int unused(T) { return 0; }
