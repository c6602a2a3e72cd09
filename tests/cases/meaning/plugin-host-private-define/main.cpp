#include "store.h"
#include <cstdio>
#include <dlfcn.h>

int main() {
    std::printf("%d\n", Store<int>::put(1));
    void* plugin = dlopen("./libplugin.so", RTLD_NOW);
    if (!plugin) return std::puts(dlerror());
    auto run = reinterpret_cast<int (*)()>(dlsym(plugin, "run"));
    std::printf("%d\n", run());
    std::printf("%d\n", Store<int>::put(3));
}
