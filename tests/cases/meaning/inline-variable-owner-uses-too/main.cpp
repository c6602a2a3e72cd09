#include "box.h"
int base=21; extern int early;
int main(){ Box<long>().get(); printf("%d\n",scaled); printf("%d %d\n", Box<int>().get(), (int)(early)); }
