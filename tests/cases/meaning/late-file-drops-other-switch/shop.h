#pragma once
#include "price.h"
#include "real.h"
