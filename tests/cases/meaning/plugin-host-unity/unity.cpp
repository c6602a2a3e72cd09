#include "store.cpp"
#include "main.cpp"
