#pragma once
static int seed;
template <class T> T id();
