#include "box.h"
#include <cstdio>
thread_local std::string context = "idle";
int main() { context = "request-7"; std::puts(Box<int>().get().c_str()); std::puts(context.c_str()); }
