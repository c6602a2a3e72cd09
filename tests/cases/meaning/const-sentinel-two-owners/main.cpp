#include "box.h"
#include <cstdio>
const Node* look();
int main() {
std::printf("%d\n", Tree<int>().is_nil(look()));
}
