#include "quiet.h"
#include "loud.h"
#include "Box.h"
int main() { LOG("start\n"); printf("%d\n", get(1)); }
