// Tasks that were captured from streams, and their replay.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <thread>
#include <unordered_set>
#include <vector>

#include "acl/acl_rt_graph.h"
#include "runtime/stream.h"

namespace foothill::inline internal {

/// One list, even when several streams took part: the order of the calls respects every event between them.
class Graph : public std::enable_shared_from_this<Graph> {
 public:
  /// The circumstances of the capture.
  struct Origin {
    int stream;
    aclmdlRICaptureMode mode;
    std::thread::id thread = std::this_thread::get_id();
    check::CallStack stack = check::CallStack::Here();
  };

  explicit Graph(const Origin& origin);

  /// Whether any capture is going on.
  static bool IsAnyOpen();

  const Origin& origin() const { return origin_; }

  /// Keeps `task`, and the memory around `operands`. A task that waits delays the whole replay.
  void Add(Task task, std::span<void* const> operands);

  /// Notes that `stream` captures into this graph. False if it is closed.
  bool AddStream(std::weak_ptr<Stream> stream);

  /// Ends the capture on every stream. The graph never changes afterwards.
  void Close();
  bool IsOpen() const { return open_; }

  /// Queues a closed graph, which then lives until it has run.
  void Replay(Stream& stream) const;

 private:
  void Run(trace::Track track) const;

  const Origin origin_;

  std::atomic<bool> open_ = true;
  std::vector<std::weak_ptr<Stream>> streams_;
  std::vector<Task> tasks_;
  std::vector<std::shared_ptr<Signal>> prerequisites_;
  std::unordered_set<std::shared_ptr<const void>> memory_;
};

}  // namespace foothill::inline internal
