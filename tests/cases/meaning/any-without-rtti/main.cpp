#include <cstdio>
#include "Box.h"
namespace { struct Payload { int n; }; }
struct Job { using payload = Payload; };
int main() { printf("%d\n", unpack<Job>(Payload{7})); }
