#include <cstdio>
#include "Box.h"
#pragma pack(push, 1)
#include "wire.h"
#pragma pack(pop)
int main(){ static Wire w{1,42,0}; printf("%d\n", Box<int>().get(w)); }
