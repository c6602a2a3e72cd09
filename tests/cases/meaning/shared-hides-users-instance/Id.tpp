#pragma once
template <class T> T id() { return ++seed; }
