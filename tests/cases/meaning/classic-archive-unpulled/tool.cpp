#include "box.h"
int main(){return count();}
