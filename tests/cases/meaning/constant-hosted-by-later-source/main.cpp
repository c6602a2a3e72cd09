#include "box.h"
struct Mine{int v;}; int seed(){return 42;} extern int early; int main(){ printf("%d %d\n", early, Box<Mine>().get().v); }
