#include <cstdlib>
static int count = std::atoi("100");
template <class T> int next() { return ++count; }
