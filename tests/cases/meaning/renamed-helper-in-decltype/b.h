#pragma once
template <class T> int second(T);
