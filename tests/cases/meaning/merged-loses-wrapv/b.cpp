#include "box.h"
volatile int big=2147483647; int b(){ return grows<int>(big); }
