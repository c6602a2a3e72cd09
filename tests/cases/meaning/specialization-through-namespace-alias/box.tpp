#pragma once
namespace lb=library;
template<> struct lb::Name<long>{ static int id(){return 7;} };
