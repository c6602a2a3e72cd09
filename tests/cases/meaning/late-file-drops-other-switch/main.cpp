#include <cstdio>
#include "shop.h"
#include "pool.h"
#include "config.h"
int main(){printf("%s %d\n",price(1),pool<int>());}
