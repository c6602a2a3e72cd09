#pragma once
template <class T> int get(T);
