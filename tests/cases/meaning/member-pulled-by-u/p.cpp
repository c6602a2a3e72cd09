#include "box.h"
extern "C"{int plugin;} static int x=printf("%d %d\n", Box<int>().get(), d(1.5));
