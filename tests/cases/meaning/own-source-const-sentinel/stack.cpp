#include "stack.h"
static const Node nil={0};
bool is_nil(const Node* p){ return p==&nil; }
template<class T> const Node* find(T){ return &nil; }
