#pragma once
inline bool same(Id a, Id b) { return a == b; }
