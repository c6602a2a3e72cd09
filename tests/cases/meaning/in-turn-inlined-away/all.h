#include "stack.h"
#include "stack.tpp"
