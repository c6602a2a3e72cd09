#include <cstdio>
#include <dlfcn.h>

static void call(const char* path) {
    void* plugin = dlopen(path, RTLD_NOW);
    if (!plugin) {
        std::printf("cannot load: %s\n", dlerror());
        return;
    }
    auto run = reinterpret_cast<int (*)()>(dlsym(plugin, "run"));
    std::printf("%d\n", run());
}

int main() {
    call("./libplug.so");
}
