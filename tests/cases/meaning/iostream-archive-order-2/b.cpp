#include "box.h"
int a(); static int early=Box<int>().get(); int b(){ return early+a(); }
