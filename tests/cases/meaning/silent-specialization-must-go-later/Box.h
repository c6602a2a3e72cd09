#pragma once
template <class T> struct Name { const char* text() const { return "generic"; } };
