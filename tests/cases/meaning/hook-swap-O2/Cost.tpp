#pragma once
template <> inline int Cost<int>::of() { return 2; }
