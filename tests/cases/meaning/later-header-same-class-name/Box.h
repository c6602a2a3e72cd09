#pragma once
#include "d.h"
namespace lib { template <class T> struct Box { const char* kind() const; T v; }; }
