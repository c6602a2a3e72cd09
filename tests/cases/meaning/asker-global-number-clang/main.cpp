#include "box.h"
struct Pool{ Pool(int n){printf("%d\n",n);} };
static Pool pool(Width<long>::value);
int main(){  printf("%d %d\n", Box<int>().get(), (int)(0)); }
