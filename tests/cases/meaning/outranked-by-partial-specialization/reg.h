#pragma once
inline int enrolled = 0;
template <class T> struct Reg { static bool entry; };
