#include "box.h"
#include <map>
int& slot(const Key& key) { static std::map<const Key*, int> all; return all[&key]; }
