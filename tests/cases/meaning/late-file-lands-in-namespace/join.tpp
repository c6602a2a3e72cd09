template <class T> int width(T value) { return std::to_string(value).size(); }
