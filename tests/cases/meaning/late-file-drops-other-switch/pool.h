#pragma once
template<class T> int pool();
