#include "registry.h"

int main() { return visit([](int n) { return n; }); }
