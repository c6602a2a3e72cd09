#ifndef Y
#define Y
namespace y { template<class F> int run(F f); }
#endif
