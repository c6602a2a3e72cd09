#include "label.h"

std::string default_label = label(0);
