#pragma once
#include <concepts>
struct Box { int v; template <class T> Box(T); template <std::integral T> explicit Box(T); };
