#ifndef OPTION_H
#define OPTION_H
#include "format.h"
template <class T> struct Option { T value; std::string str() const; };
#endif
