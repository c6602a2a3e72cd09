#include "Log.h"
int main(){ show(2); show(2.5); }
