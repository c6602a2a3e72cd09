#pragma once
template<class T> struct Box { void (*handler)(); void reset(); };
