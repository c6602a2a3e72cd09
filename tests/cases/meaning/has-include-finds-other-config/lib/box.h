#pragma once
#include "config.h"
template <class T> struct Box { int get(); };
