#pragma once
#include "buffer.h"
template <class T> struct Box { int get(); };
