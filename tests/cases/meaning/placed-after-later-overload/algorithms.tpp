#pragma once
template<class T> int show(T){ return level(1.5); }
