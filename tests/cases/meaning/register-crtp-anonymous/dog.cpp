#include "box.h"
namespace { struct Dog: Plugin<Dog>{ Dog(){} char c[3]; }; }
