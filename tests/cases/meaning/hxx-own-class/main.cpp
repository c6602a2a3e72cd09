#include "box.h"
struct Dog{ static const char* name(){return "dog";} Dog(){ (void)&entry<Dog>; } };
int main(){ Dog d; printf("end\n"); }
