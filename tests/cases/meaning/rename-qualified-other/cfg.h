#pragma once
namespace cfg{ extern int version; inline int get(){ return version; } }
