#pragma once
#include "attr.h"
template <class T> struct Box { AT_START static void start(); Box() { (void)&start; } };
