#include <string>
static const std::string separator = ", ";
template <> struct Traits<long> { static constexpr bool traced = true; static constexpr int first = 2, second = 1; };
template <class T> int unused(T) { return 0; }
