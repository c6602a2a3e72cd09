#pragma once
template<class T> int fb(T);
