#include "Box.h"
#include "Box.tpp"
#include "Id.h"
template int Box<int>::get();
int x() { return id<int>(); }
