#include <string>
const std::string& text() {
    static const std::string value = "a";
    return value;
}
