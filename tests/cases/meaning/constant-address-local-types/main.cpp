#include "wire.h"
struct Ping { char id; };
void other();
int main() { save(Ping{'a'}); other(); }
