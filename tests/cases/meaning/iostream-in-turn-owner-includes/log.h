#pragma once
template<class T> void say(T);
