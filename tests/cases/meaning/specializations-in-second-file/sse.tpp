template <> inline int sum(float) { return 2; }
