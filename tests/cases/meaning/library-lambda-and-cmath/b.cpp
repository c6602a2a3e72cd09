#include "box.h"
int b(){return get(1)+get([]{});}
