#pragma once
constexpr const char* states[] = {"idle", "busy"};
template<class T> struct Box { const char* state(); };
