#pragma once
inline int users;
static void join() __attribute__((constructor));
static void join(){ ++users; }
