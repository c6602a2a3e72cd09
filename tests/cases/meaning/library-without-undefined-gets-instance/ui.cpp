#include "box.h"
int ui(){return Box<int>{1}.get();}
