#include <cstdio>
extern int log_handle;
int new_handle();
int first_id() { return 100; }
int main() { std::printf("%d %d\n", log_handle, new_handle()); }
