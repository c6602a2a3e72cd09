#pragma once
template<class T> int use(T){ return ready; }
