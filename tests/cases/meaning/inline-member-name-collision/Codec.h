#pragma once
#include "Box.h"
struct Codec { static inline int id = nextId(); };
