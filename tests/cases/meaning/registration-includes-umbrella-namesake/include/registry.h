#pragma once
#include "lib/registry.h"
