#include "clock.h"

template <> inline int Clock<Wall>::now() { return 0; }
