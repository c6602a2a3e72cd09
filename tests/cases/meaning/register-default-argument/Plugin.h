#pragma once
bool enrol(int);
template<class T> struct Registrar { Registrar(int priority = 0){ enrol(sizeof(T) + priority); } };
template<class T> struct Plugin { Plugin(); static Registrar<T> registered; };
template<class T> Registrar<T> Plugin<T>::registered;
