#pragma once
template<class T> T get(){ return level; }
