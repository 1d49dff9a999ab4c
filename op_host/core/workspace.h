// The workspace planner.
#pragma once

#include <cstddef>
#include <cstdint>

#include "op_host/core/program.h"

namespace foothill::inline internal {

inline constexpr uint64_t kWorkspaceAlignment = 64;

/// What an operator asks for when it needs none, but the checker or its clients want it to.
inline constexpr uint64_t kTokenWorkspace = 512;

/// The bytes that a workspace buffer takes.
uint64_t WorkspaceBytes(const WorkspaceBuffer& buffer);

/// Sets the life and the offset of every temporary that a step uses, and the size to ask of the caller, which it
/// returns: 0, or what they need plus room to align whatever pointer the caller brings.
uint64_t LayOutWorkspace(Program& program);

/// Where offset 0 lies in the caller's workspace.
inline std::byte* AlignWorkspace(void* workspace) {
  return static_cast<std::byte*>(workspace) + -reinterpret_cast<uintptr_t>(workspace) % kWorkspaceAlignment;
}

}  // namespace foothill::inline internal
