#include <iostream>
#include "vec.h"
//@ vec.tpp
#include "key.h"
int main() { std::cout << Vec<Key>{} << "\n"; }
