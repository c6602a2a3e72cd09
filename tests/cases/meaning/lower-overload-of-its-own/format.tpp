inline std::string text(bool v) { return v ? "true" : "false"; }
template <class T> std::string quoted(T v) { return "'" + text(v) + "'"; }
