#pragma once
inline int host_version() { return -1; }
