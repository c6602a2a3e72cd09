#include "a.cpp" // brings Box.h
#include "b.cpp"

