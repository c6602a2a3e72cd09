#pragma once
template<class T> struct Box { T get(); T put(); };
