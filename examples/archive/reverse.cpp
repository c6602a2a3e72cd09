#include "reverse.h"

#include "Stack.h"

std::string reversed(const std::string& text) {
    Stack<char, 100> stack;
    for (char character : text.substr(0, 100)) stack.push(character);
    std::string result;
    while (!stack.empty()) result += stack.pop();
    return result;
}

int charactersSeen() { return Stack<char, 100>::pushes; }
