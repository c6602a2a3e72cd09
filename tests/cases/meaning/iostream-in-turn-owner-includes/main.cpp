#include "box.h"
#include "log.h"
#include "log.tpp"
int main(){  printf("%d %d\n", Box<int>().get(), (int)(Box<long>().get())); }
