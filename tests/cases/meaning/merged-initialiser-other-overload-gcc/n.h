#pragma once
#include "w.h"
template <class T> struct Box { static int w; static int next(); };
