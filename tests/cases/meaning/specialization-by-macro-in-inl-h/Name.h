#pragma once
extern "C" int printf(const char*, ...);
template <class T> struct Name { const char* text() const { return "generic"; } int size() const; };
