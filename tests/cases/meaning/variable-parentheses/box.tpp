#pragma once
template<class T> Registrar entry(T::name());
