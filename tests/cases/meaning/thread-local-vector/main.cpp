#include <cstdio>
#include "Box.h"
thread_local std::string context = "a";
int main() { context += "b"; note("c"); puts(context.c_str()); }
