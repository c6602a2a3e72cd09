#undef NDEBUG
#include <cassert>
#define NDEBUG 1
