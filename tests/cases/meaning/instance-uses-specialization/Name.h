#pragma once
template <class T> struct Name { static const char* text() { return "generic"; } };
