#pragma once
static int trace_seq = 0;
template <class T> static int trace(T) { return ++trace_seq; }
