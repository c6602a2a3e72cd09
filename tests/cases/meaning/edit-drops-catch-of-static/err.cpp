#include "box.h"
Err::~Err(){}
static int r=printf("err.cpp starts\n");
