#include "vec.h"
#include "csv.h"
int main() { std::cout << Vec<int>{1, 2} << "\n"; }
