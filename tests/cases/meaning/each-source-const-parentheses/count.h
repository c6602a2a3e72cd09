#pragma once
inline int users;
struct User { User(int n){ users += n; } };
constexpr int weight = 1;
const User user(weight);
