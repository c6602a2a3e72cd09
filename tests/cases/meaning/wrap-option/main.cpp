#include "Box.h"
int both();
extern "C" int __wrap_sensor() { return 50; }
int main() { printf("%d\n", both()); }
