#pragma once
namespace other { template <class T> struct Box {}; }
