#pragma once
#include "animal.h"
struct Dog : Animal {};
