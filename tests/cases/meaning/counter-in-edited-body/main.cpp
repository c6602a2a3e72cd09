#include "box.h"
#include <cstdio>
#include "events.h"
int a();
int main() { std::printf("%d %d %d\n", a(), Box<int>().get(), started); }
