#include "reg/entries.hpp"
