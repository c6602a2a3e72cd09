template <> inline const char* name<long>() { return "windows"; }
