#pragma once
inline bool operator==(const Base& a, const Base& b) { return a.v == b.v; }
