#include "name.h"
int main(){printf("%s\n",N<bool>().f());}
