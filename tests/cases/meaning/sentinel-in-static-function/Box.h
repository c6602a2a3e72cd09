#pragma once
#include <string_view>
static inline const char* none(){ static char const* const s="none"; return s; }
template<class T> struct Box { bool unset(const char*); };
