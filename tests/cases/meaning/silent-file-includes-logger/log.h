#pragma once
#include <string>
static const std::string prefix = "log: ";
