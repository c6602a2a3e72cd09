#include <cstdio>
#include "table.h"
std::string title = "t";
int other() { return Table<long>::size() + Table<char>::size(); }
