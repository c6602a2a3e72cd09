#include <map>
inline std::map<int,int> cache;
template<class F> int memo(int k,F f){ if(!cache.count(k)) cache[k]=f(); return cache[k]; }
