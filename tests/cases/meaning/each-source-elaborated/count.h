#pragma once
inline int users;
struct User { User(){ ++users; } };
static struct User user;
