#include "Box.h"
#include "ReportImpl.h"
template struct Report<long>;
