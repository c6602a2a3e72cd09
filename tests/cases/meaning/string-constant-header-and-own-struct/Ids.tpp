#include "strutil.h"
template <class T> int new_id() { return (str(sizeof(T)) + separator).size(); }
