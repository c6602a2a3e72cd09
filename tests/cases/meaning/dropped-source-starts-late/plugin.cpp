#include "registry.h"
static bool added = add("png");
