#include "strutil.h"
int third() { return (str(1) + separator).size(); }
