#include "instantiate.h"
#include "store.tpp"

INSTANTIATE(Store);
