#pragma once
#ifndef INDENT
#define INDENT "  "
#endif
inline const char* indent() { return INDENT; }
