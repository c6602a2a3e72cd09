#include <cstdio>
#include "Box.h"
int util() { return kind(Box<int>{1}.get()); }
