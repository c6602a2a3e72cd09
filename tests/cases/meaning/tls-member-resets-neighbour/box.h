#pragma once
template <class T> struct Box { int get(); };
#include <string>
#include <vector>
struct Log { static thread_local std::string tag; static thread_local std::vector<int> spans; };
void open(int);
