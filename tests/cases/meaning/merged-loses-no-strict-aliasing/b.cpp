#include "box.h"
int b(){ int v; return pun(&v,(float*)&v); }
