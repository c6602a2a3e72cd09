template <> inline const char* Name<bool>::text() { return "bool"; }
