#pragma once
#include <string>
#include <vector>
bool add(const char* name);
template <class Visitor> void visit(Visitor& visitor);
