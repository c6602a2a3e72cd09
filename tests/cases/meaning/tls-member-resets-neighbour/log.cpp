#include "box.h"
#include <cstdio>
thread_local std::string Log::tag = "main";
thread_local std::vector<int> Log::spans;
int width() { return Box<int>().get(); }
void open(int n) { Log::spans.push_back(n); }
int depth() { return Log::spans.size(); }
