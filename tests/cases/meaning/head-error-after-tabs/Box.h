#pragma once

namespace app { template <class T> struct Box { T v; T get() const; }; }
