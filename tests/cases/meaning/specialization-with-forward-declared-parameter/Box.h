#pragma once
struct Log;
Log& theLog();
void say(Log&, const char*);
template <class T> struct Box { T v; T get() const; void dump(Log& l) const { say(l, "generic"); } };
