#include <cstdio>
#include "Log.h"
Log& theLog() { static Log l; return l; }
void say(Log&, const char* s) { puts(s); }
