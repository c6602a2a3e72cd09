#include <string>
static std::string label = "codec";
template <> struct Storage<char> { using type = unsigned char; };
template <class T> int size_of() { return label.size(); }
