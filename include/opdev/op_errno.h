// The ACLNN_* status codes, under the name by which entry points include them.
#pragma once

#include "aclnn/acl_meta.h"
