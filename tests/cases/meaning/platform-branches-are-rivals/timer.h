#pragma once
template <class T> struct Timer { int tick(); };
#ifdef TIMER_HEADER_ONLY
#  ifdef _WIN32
#    include "timer_win.ipp"
#  else
#    include "timer_posix.ipp"
#  endif
#endif
