// Clients' functions in stream order. They may block for long, so they never run on the pool's threads.
#pragma once

#include <cstdint>
#include <functional>

#include "runtime/stream.h"

namespace foothill::inline internal {

/// Runs `function` on a thread of its own; the stream's later work waits for it.
void LaunchHostFunction(Stream& stream, std::function<void()> function);

void Subscribe(uint64_t thread, Stream& stream);
void Unsubscribe(uint64_t thread, Stream& stream);

/// Hands `function` to the thread subscribed to `stream`.
void LaunchOnSubscriber(Stream& stream, std::function<void()> function, bool blocks_stream);

/// Runs the next function handed to the calling thread.
void ProcessReport(Deadline deadline);

}  // namespace foothill::inline internal
