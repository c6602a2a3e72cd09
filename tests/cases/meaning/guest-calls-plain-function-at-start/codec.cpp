#include "registry.h"

static bool added = add("png");
int codecs() { return count<int>(); }
