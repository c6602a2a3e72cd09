#include "n.h"
int main(){printf("%d\n",N<int>().g());}
