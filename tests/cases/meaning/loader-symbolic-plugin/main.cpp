#include "store.h"
#include "store.tpp"
#include <cstdio>
#include <dlfcn.h>
int main(){ int a = Store<int>().put(1); void* h = dlopen("./libplug.so", RTLD_NOW); if(!h){ std::puts(dlerror()); return 0; } std::printf("%d %d\n", a, ((int(*)())dlsym(h,"run"))()); }
