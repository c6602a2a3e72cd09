#pragma once
int host_version();
