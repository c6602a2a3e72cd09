#pragma once
namespace util { inline int instance(int x) { return x; } }
