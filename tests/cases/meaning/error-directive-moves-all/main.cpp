#include <cstdio>
#include "price.h"
#include "pool.h"
#include "config.h"
#include "real.h"
int main(){printf("%s %d\n",price(1),pool<int>());}
