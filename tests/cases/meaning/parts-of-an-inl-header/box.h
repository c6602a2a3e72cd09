#pragma once
template <class T> int sum(T);
