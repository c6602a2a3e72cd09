#include "Box.h"
bool has_hook;
int main() { if (has_hook) hook(); printf("%d\n", get(1)); }
