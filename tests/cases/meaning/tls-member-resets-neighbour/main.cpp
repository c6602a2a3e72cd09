#include <cstdio>
void open(int); int width(); int depth();
int main() { open(1); open(2); int w = width(); std::printf("%d %d\n", w, depth()); }
