#include "wire.h"
struct Pong { char id; };
void other() { save(Pong{'b'}); }
