#pragma once
#ifdef SEPARATE
#define BOX_INLINE 0
#else
#define BOX_INLINE 1
#endif
