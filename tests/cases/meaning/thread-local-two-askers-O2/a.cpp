#include "box.h"
int len() { return Log<int>::prefix.size(); }
