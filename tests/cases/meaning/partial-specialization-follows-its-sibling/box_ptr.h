#pragma once
#include "box.h"
template <class T> struct Box<T*> { int f(T); };
