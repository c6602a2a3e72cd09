#include <cstdio>
#include <dlfcn.h>
int main() {
    auto run = reinterpret_cast<int (*)()>(dlsym(dlopen("./libplugin.so", RTLD_NOW), "run"));
    std::printf("%d\n", run());
}
