#include "n.h"
int main(){printf("%s\n",N<bool>().f());}
