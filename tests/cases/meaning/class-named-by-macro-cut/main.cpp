#include <cstdio>
#include "Box.h"

#define ns(n) my_##n
int dead;
struct D{~D(){++dead;}};
struct ns(bar) { D d; };
int main(){ Box<my_bar*>{new my_bar}.get(); std::printf("%d\n",dead);}
