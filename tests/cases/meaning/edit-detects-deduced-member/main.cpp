#include "Box.h"
int main(){
 Box<int>().get(1);
 printf("%d\n",0);
}
