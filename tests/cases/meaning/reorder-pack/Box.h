#pragma once
struct Wire; template<class T> struct Box { T get(const Wire&); };
