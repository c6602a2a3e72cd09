#include "box.h"
Error::~Error(){}
static int r=printf("errors loaded\n");
