#include "reverse.h"

#include <iostream>

int main() {
    std::cout << reversed("stressed");
    std::cout << " (" << charactersSeen() << " characters)\n";
}
