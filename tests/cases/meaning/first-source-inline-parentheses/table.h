#pragma once
struct Table { int size; Table(int n) : size(n) {} };
constexpr int capacity = 64;
inline Table table(capacity);
