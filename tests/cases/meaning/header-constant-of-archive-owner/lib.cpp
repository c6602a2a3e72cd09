#include "label.h"

std::string two() { return label(1) + label(2L); }
