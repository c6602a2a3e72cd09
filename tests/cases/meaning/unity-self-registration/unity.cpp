#include "dog.cpp" // brings Registered.h
#include "app.cpp"

