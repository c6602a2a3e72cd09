#include <cstdio>
#include "Box.h"
using namespace std;
int max(int a, int b) { return a > b ? a : b; }
int main() { double m = max(1.5, 2.5); printf("%d %g\n", Box<int>{3}.get(), m); }
