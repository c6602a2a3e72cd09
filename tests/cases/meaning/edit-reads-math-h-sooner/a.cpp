#include "Box.h"

int first() { return Box<int>{1}.get() + Box<long>{1}.get(); }
