#include "box.h"
#define _GLIBCXX_DEBUG 1
#include <vector>
#include <cstdio>
struct Row { std::vector<int> cells; };
int main() { std::printf("%d\n", Box<Row>().get() == (int)sizeof(Row)); }
