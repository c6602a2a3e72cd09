#include <cstdio>
#include "show.h"
#include "user.h"
int main() { std::puts(show(1.5)); }
