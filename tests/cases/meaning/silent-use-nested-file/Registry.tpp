#include "detail/entry.tpp"
