#include "hook.h"
int lib(){return hook(1);}
