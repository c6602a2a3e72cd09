#pragma once
inline int pick(double) { return 2; }
struct Key { friend std::ostream& operator<<(std::ostream& o, const Key&) { return o; } };
