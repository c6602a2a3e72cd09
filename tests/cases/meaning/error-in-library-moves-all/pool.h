#pragma once
struct Item;
template<class T> int pool();
