#include <cstdio>
#include <utility>
#include "price.h"
#include "pool.h"
#include "item.h"
#include "real.h"
int main(){printf("%s %d\n",price(1),pool<int>());}
