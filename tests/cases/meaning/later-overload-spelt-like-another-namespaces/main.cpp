#include "Box.h"
namespace v1 { struct Msg {}; long probe(const Msg&); }
namespace v2 { struct Msg {}; }
int run() { return Box<v2::Msg>().size(); }
namespace v2 { long probe(const Msg&) { return 0; } }
int main() { printf("%d\n", (int)(run())); }
