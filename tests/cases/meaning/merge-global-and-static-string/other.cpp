#include <cstdio>
#include "t.h"
std::string title = "t";
int other() { return Tag<long>::size(); }
