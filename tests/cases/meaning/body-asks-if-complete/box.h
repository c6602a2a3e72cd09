#pragma once
#include "traits.h"
template <class T> struct Box { int get(); };
