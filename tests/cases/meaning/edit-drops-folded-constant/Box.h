#pragma once
template <class T> struct Box { static const int limit; };
