#include "box.h"
static void run(){ try { printf("%d\n", get<int>()); } catch (Err&) {} }
int main(){ run(); }
