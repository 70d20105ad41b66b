/* Where drivers are installed. */
#pragma once

#include "fuzzer/device/device.h"

/* One Device for each driver, with only its `icd` set, and its `name` if its folder gives it one. */
DeviceList installed_drivers(Arena *arena);
