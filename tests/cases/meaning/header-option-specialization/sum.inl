template <> inline int lanes<float>() { return 8; }
