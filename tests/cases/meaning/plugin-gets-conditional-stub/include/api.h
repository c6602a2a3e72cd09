#pragma once
#ifdef UNIT_TEST
#include "api_fakes.h"
#else
int host_version();
#endif
