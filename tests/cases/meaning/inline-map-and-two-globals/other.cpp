#include "memo.h"
struct B{int operator()(){return 5;}};
int h=memo(2,B{});
int other(){return h;}
