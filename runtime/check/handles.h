// Where handles were made and ended. For use while the checker is on.
#pragma once

#include <string>

#include "runtime/check/findings.h"

namespace foothill::inline internal::check {

/// `noun` is static text such as "tensor", or null for a handle that need not be destroyed.
void OnCreateHandle(const void* handle, const char* noun);
void OnDestroyHandle(const void* handle);

/// `function` was given `handle`, which is not live, as `argument`.
void OnStaleHandle(const char* function, const std::string& argument, const void* handle);

void AddLeakedHandles(Findings& findings);

}  // namespace foothill::inline internal::check
