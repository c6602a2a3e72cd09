#include "box.h"
__attribute__((used,section("tab"))) static const int entry=Width<long>::value;
extern "C" const int __start_tab[];
int main(){  printf("%d\n", (int)(__start_tab[0])); }
