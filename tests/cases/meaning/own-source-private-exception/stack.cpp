#include "stack.h"
namespace { struct Stop {}; }
int guarded(void(*f)()){ try { f(); } catch (const Stop&) { return 1; } return 0; }
template<class T> void visit(){ throw Stop(); }
