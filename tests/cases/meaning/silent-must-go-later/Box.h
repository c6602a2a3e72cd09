#pragma once
template <class T> struct Reg { static int entry; };
