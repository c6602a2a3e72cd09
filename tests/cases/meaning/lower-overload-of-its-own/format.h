#ifndef FORMAT_H
#define FORMAT_H
#include <string>
inline std::string text(int v) { return std::to_string(v); }
template <class T> std::string quoted(T);
#endif
