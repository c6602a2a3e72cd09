#include "store.tpp"

template struct Store<int>;
