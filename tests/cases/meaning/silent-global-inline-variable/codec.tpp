#include <string>
static std::string label = "codec";
template <> struct Width<long> { static constexpr int value = 7; };
template <class T> int size_of() { return label.size(); }
