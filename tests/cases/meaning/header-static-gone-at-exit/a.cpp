#include "log.h"

struct Session { ~Session() { note(1); } } session;
