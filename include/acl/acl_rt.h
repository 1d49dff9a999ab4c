// Devices, contexts, streams, events and memory.
#pragma once

#include "acl_rt_device.h"
#include "acl_rt_memory.h"
#include "acl_rt_stream.h"
