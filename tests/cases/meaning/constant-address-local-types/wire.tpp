#include <cstdio>
constexpr unsigned kMagic = 0x31474d53;
template <class T> void save(const T& value) {
    std::fwrite(&kMagic, sizeof kMagic, 1, stdout);
    std::fwrite(&value, sizeof value, 1, stdout);
}
