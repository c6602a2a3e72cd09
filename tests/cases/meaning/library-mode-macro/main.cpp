#include "box.h"
#include <vector>
struct S{ std::vector<int> v; int n=0; };
int main(){ S s[4]; s[0].n=5; printf("%d\n", count(s[0])); }
