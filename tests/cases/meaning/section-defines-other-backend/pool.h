#pragma once
template <class T> int workers();
#ifdef POOL_IMPLEMENTATION
#if defined(POOL_IMPL_THREADS)
template <class T> int workers() { return 8; }
#elif defined(POOL_IMPL_FIBERS)
template <class T> int workers() { return 64; }
#endif
#endif
