// PTO's tile instructions, on the CPU. docs/pto.md lists the names and the rules. C++17.
#pragma once

#include "foothill/ascendc/language.h"
#include "foothill/ascendc/launch.h"
#include "foothill/ascendc/sync.h"
#include "pto/global_tensor.hpp"
#include "pto/load_store.hpp"
#include "pto/sequence.hpp"
#include "pto/sync_all.hpp"
#include "pto/tile.hpp"

#define AICORE
#define PTO_INST inline
#define PTO_INTERNAL inline
