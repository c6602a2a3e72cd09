#pragma once
#include "log.h"
template <class T> void a(T);
