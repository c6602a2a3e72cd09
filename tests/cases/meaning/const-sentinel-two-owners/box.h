#pragma once
struct Node { int v; };
template <class T> struct Tree { const Node* find(T); bool is_nil(const Node*); };
