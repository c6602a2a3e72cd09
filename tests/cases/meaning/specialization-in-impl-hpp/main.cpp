#include "name.h"
extern "C" int printf(const char*, ...);
int main() { printf("%s\n", Name<bool>::text()); }
