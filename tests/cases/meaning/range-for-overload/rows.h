#pragma once
inline int* begin(Row& r) { return r.a + 1; }
