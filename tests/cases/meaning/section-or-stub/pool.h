#pragma once
template <class T> int workers();
#if defined(POOL_IMPLEMENTATION) || defined(POOL_IMPLEMENTATION_STUB)
template <class T> int workers() {
#ifdef POOL_IMPLEMENTATION_STUB
    return 0;
#else
    return 8;
#endif
}
#endif
