#include <cstdio>
#include "registry.h"

struct Printer { void operator()(const std::string& name) { std::puts(name.c_str()); } };
int main() { Printer printer; visit(printer); }
