#pragma once
#include "store.h"
#include "store.tpp"
template struct Store<int>;
