#include <cstdio>
#include <iosfwd>
#include "Box.h"
struct Handle {
    Handle(const std::string&) {}
};
bool operator==(Handle, Handle) { return false; }
bool same(const std::string& one, const std::string& other) { return one == other; }
const std::string& text();
int main() { std::printf("%d %d\n", Box<int>{1}.get(), same(text(), text())); }
