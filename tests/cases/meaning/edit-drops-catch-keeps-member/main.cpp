#include "box.h"
int main(){ try { printf("%d\n", use(1)); } catch(Error&){} }
