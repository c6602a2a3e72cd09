#pragma once
template <class T> int width() { return sizeof(T); }
template <> inline int width<bool>() { return 0; }
