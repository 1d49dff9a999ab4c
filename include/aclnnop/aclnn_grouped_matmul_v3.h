// aclnnGroupedMatmulV3 is not implemented, so nothing is declared. Clients include this header all the same.
#pragma once

#include "../aclnn/aclnn_base.h"
