#pragma once
template <class T> struct Box { int get(); };
static int verbosity = 1;
