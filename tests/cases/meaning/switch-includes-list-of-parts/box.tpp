#include "real.h"
#include "box/naming.tpp"
