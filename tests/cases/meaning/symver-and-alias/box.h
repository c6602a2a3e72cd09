#pragma once
template <class T> int total(T);
