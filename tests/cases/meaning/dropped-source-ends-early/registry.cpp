#include "registry.h"
struct Log { Log() { std::puts("open"); } ~Log() { std::puts("close"); } int n = 0; };
static Log the_log;
void say(const char* s) { ++the_log.n; std::puts(s); }
template <class V> int visit(V v) { return v(the_log.n); }
