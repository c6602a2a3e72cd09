#pragma once
#include "Mid.h"
template <class T> struct Box { T v; T get() const; };

