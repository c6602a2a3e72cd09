#pragma once
struct Config{using Index=long;};
template<> struct Name<Config::Index>{static int id(){return 7;}};
