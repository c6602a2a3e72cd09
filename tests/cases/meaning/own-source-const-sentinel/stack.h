#pragma once
extern "C" int printf(const char*,...);
struct Node { int v; };
template<class T> const Node* find(T);
bool is_nil(const Node*);
