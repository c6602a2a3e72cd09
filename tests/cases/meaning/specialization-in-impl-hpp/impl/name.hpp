#pragma once
template <class T> int Name<T>::size() { return 1; }
template <> inline const char* Name<bool>::text() { return "bool"; }
