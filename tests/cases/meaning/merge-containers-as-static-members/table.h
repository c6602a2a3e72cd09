#pragma once
#include <map>
#include <string>
#include <vector>
inline std::vector<std::string> names{"a", "b"};
inline std::string pair[2] = {"x", "y"};
template <class T> struct Table { static std::map<std::string, T> rows; static std::string labels[2]; static std::vector<std::string> tags; static int size(); };
