#include "width.h"
template <> inline int width<long>() { return 1; }
