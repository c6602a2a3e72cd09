#pragma once
#include "d.h"
template <class T> struct Box { const char* kind() const; T v; };
