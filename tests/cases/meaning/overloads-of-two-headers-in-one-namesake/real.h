#pragma once
inline int weight(double) { return 2; }
