#include "option.h"
#include <cstdio>
int main() { std::puts(Option<bool>{true}.str().c_str()); }
