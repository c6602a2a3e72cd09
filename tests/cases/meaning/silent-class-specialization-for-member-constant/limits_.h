#pragma once
struct Limits{ static constexpr int small=4; };
