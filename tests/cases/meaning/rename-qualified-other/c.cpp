#include "cfg.h"
int cfg::version=40;
