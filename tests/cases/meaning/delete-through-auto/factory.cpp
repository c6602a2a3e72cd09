#include "Widget.h"
Widget* makeWidget() { return new Widget; }
