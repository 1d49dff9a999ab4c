// Ascend C for the vector cores, on the CPU. docs/ascend-c.md lists the names and the rules. C++17.
#pragma once

#include "foothill/ascendc/data_copy.h"
#include "foothill/ascendc/high_level.h"
#include "foothill/ascendc/language.h"
#include "foothill/ascendc/launch.h"
#include "foothill/ascendc/pipe.h"
#include "foothill/ascendc/scalar_types.h"
#include "foothill/ascendc/sync.h"
#include "foothill/ascendc/tensor.h"
#include "foothill/ascendc/vector_binary.h"
#include "foothill/ascendc/vector_cast.h"
#include "foothill/ascendc/vector_expression.h"
#include "foothill/ascendc/vector_move.h"
#include "foothill/ascendc/vector_reduce.h"
#include "foothill/ascendc/vector_scalar.h"
#include "foothill/ascendc/vector_select.h"
#include "foothill/ascendc/vector_unary.h"
