#pragma once
#include "log.h"
template <class T> void b(T);
