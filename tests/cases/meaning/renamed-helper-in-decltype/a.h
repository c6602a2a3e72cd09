#pragma once
template <class T> int first(T);
