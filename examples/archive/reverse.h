#pragma once
#include <string>

// At most 100 characters.
std::string reversed(const std::string& text);
int charactersSeen();
