#pragma once
#undef LOG_TAG
#define LOG_TAG "net"
