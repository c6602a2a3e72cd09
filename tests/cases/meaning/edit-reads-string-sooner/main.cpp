#include <iosfwd>
#include <cstdint>
#include <cstdio>
#include "Box.h"

struct Handle { Handle(const std::string&) {} };
bool operator==(Handle, Handle) { return false; }
bool same(const std::string& a, const std::string& b) { return a == b; }
#include <string>
int main() { std::printf("%d\n", Box<int>{1}.get()*10+same("a","a")); }
