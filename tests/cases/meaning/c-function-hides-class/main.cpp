#include "box.h"
struct gamma { double v; gamma(double x):v(x){} operator double() const {return v;} };
int main(){  printf("%d %d\n", Box<int>().get(), (int)(gamma(10.0))); }
