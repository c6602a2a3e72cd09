#pragma once

inline int sides() { return 4; }
