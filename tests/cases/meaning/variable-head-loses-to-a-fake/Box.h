#pragma once
template <class T> struct Box { static T n; };
