#pragma once
template<class T> struct Plugin { Plugin(); };
