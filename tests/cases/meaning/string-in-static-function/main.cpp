#include <cstdio>
#include "Box.h"
static const char* none() { static const char* const text = "none"; return text; }
struct P { static const char* missing() { return none(); } };
int main() { printf("%d\n", Box<P>().get() == none()); }
