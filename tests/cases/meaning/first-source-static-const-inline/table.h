#pragma once
struct Table { int size; Table(int n) : size(n) {} };
constexpr int capacity = 64;
struct Tables { static const inline Table main{capacity}; };
#define table Tables::main
