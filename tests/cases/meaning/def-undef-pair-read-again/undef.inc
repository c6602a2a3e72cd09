#undef level
