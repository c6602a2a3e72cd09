template <> inline int width<long>() { return 4; }
