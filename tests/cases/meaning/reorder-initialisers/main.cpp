#include "Box.h"
#include "plugin.h"
#include "log.h"
int readLevel(){ return 3; }
int level(){ return logLevel; }
int main(){ printf("%d %d\n", seen, Box<int>().get()); }
