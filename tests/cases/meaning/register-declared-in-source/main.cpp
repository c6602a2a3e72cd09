#include "Box.h"
template<class T> struct Pet{static inline bool r=enrol<T>(); static void hook(){(void)&r;}};
struct Dog:Box<Pet<Dog>>{Dog(){}};
int main(){printf("main\n");}
