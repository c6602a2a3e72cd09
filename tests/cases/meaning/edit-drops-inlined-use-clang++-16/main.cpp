#include "box.h"
int b();
int main(){ Box<long>().get(); printf("%d %d\n", Box<int>().get(), (int)(b())); }
