#pragma once
template <class T> constexpr bool enabled = false;
template <class T> int next();
