#include "box.h"
#include <cstdio>
struct Own {};
void a();
int main() { a(); std::printf("%d\n", Box<Own>().get()); }
