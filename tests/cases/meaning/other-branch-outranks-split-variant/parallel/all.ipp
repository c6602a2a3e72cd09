#include "merge.ipp"
