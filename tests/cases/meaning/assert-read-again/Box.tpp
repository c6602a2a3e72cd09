#include <cassert>
template<class T> int get(T) { return 1; }

