#include <stdexcept>
void fail(){ throw std::runtime_error("x"); }
