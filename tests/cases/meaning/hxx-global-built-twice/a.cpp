#include "box.h"
void fill() { Pool<int>::add(); Pool<int>::add(); }
