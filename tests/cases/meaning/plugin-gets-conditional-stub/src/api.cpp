#include "api.h"

int host_version() { return 100; }
