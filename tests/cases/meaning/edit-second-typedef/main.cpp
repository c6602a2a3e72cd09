#include "box.h"
namespace app{int f(){return 0;}}
int main(){  printf("%d %d\n", Box<int>().get(), (int)(app::f())); }
