#pragma once
#include "Box.h"
template <class T> struct Report { long size() const; };
