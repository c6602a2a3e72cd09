#include "stack.h"

extern "C" int run() {
    Stack<int> s;
    s.push(3);
    s.push(4);
    return s.sum();
}
