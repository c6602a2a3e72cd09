#pragma once
template <class T> void save(const T& value);
