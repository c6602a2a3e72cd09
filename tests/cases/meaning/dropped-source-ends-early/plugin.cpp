#include "registry.h"
struct P { ~P() { say("bye"); } } p;
