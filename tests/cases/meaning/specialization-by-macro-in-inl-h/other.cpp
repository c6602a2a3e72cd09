#include "Name.h"
const char* other() { return Name<bool>().text(); }
