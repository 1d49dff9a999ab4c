#pragma once

#define VALUE_TYPE int32_t
