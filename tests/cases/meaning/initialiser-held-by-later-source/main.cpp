#include "box.h"
#include "box.tpp"
extern int early; int main(){ printf("%d\n", early); }
