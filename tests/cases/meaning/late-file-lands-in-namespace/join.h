#pragma once
template <class T> int width(T value);
