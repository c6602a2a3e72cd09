#include "Box.h"
long other() { return Box<long>().get(); }
