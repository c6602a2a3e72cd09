#include "a.h"
#include "b.h"
int main() { a(1); b(1); }
