template <class T> std::string label(T id) { return kPrefix + std::to_string(id); }
