// The name under which most clients include the basic types.
#pragma once

#include "acl_base_rt.h"
