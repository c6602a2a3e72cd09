#pragma once
template <class T> int locate(T);
