#pragma once
template<> struct Name<long> { static int id(){return 7;} };

