#include "log.h"

int main() { note(2); note(3L); }
