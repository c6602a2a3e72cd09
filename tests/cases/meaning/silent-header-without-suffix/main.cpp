#include "Box"
int main(){  printf("%d\n", (int)(Width<long>::value)); }
