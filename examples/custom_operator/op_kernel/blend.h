// The kernel: its inputs, its output, its workspace, and a BlendTilingData.
#pragma once

#include "kernel_operator.h"

extern "C" __global__ __aicore__ void blend(GM_ADDR start, GM_ADDR end, GM_ADDR out, GM_ADDR workspace, GM_ADDR tiling);
