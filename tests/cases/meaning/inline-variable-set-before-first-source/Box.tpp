#include <cstdlib>
inline int factor = std::atoi("10");
template<class T> T scaled(T v){ return v*factor; }
