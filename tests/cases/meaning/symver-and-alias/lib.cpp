#include "box.h"
struct Item {};
int price(Item) { return 2; }
extern "C" int run_v2() { return total(Item()); }
__asm__(".symver run_v2,run@@V2");
