#pragma once
template <class T> T total(T a, T b);
