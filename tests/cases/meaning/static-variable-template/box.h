#pragma once
template <class T> struct Pool { static void add(); static int count(); };
