#include "box.h"
int main(){ (void)&E<1>::e; (void)&E<2>::e; printf("%d %d\n", Box<int>().get(), (int)(__stop_tab-__start_tab)); }
