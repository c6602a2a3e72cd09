#pragma once
template<class T> int next_id();
