#include "box.h"
const Node* look() { return Tree<int>().find(1); }
