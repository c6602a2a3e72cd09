#include <iostream>
#include "Box.h"
int main() { std::cout << app_name << Box<int>{1}.get() << "\n"; }
