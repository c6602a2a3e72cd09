#pragma once
template <class T> int unused(T);
