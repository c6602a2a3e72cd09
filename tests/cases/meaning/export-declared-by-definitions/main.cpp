#include <cstdio>
#include <dlfcn.h>
#include "Box.h"
int plugin_version() { return 3; }
int main() { std::printf("%d %d\n", twice(2), dlsym(RTLD_DEFAULT, "_Z14plugin_versionv") != nullptr); }
