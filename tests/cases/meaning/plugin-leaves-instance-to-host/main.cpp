#include <cstdio>
#include <dlfcn.h>
#include "store.h"
int main(){ auto f=(int(*)())dlsym(dlopen("./libui.so",RTLD_NOW),"ui"); f(); f();std::printf("%d \n", (int)(total())); }
