#include "box.h"
int api(){ calls=5; return use(1); }
