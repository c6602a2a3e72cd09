#ifndef X
#define X
namespace x { template<class F> int run(F f); }
#endif
