#include "Log.h"
struct Early{ Early(){ show(1);} } early;
