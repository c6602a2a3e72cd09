#pragma once
template <class T> struct Box { const char* get() const; };
