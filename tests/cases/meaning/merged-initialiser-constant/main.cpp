#include "box.h"
int kind(A);
int note(int n){return n;} int b();
int main(){  printf("%d\n", (int)(Val<A>::v*10+b())); }
