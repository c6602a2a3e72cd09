#include "registry.h"
static std::vector<std::string> names = {"core"};
bool add(const char* name) { names.push_back(name); return true; }
template <class Visitor> void visit(Visitor& visitor) { for (auto& name : names) visitor(name); }
