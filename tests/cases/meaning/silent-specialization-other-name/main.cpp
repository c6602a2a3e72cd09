#include "Box.h"
void g();int main(){Box<int>().get(1);g();}
