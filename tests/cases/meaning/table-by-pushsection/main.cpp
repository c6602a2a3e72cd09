#include "Box.h"
extern "C" int printf(const char*, ...);
extern "C" const int __start_probes[] __attribute__((weak)), __stop_probes[] __attribute__((weak));
int main() { Box<int>().get(); printf("%d probes\n", int(__stop_probes - __start_probes)); }
