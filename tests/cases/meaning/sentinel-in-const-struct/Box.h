#pragma once
#include <string_view>
struct Opt{const char* name;};
constexpr Opt defaults(){return {"none"};}
const Opt kDefault=defaults();
template<class T> struct Box { bool unset(const char*); };
