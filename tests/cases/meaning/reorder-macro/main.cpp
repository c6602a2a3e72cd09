#include <cstdio>
#include "Box.h"
#include "disk.h"
#include "net.h"
int main(){ printf("%s %d\n", LOG_TAG, Box<int>().get()); }
