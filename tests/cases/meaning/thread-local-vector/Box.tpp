#pragma once
template <class T> int note(T t) { context += t; return int(context.size()); }
