#pragma once
static int started=note(0);
template<class T> int Val<T>::v=note(sizeof(kind(T())));
