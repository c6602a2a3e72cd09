#pragma once
int& count();
template <class T> struct Plugin { Plugin() { (void)&init; } struct Init { Init() { ++count(); } }; static Init init; };
