#pragma once
WIDTH(long,8)
