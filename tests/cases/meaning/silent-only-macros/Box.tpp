#pragma once
NAME(bool)
NAME(int)
