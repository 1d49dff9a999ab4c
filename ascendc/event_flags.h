// The flags between the pipelines of one core.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "foothill/ascendc/sync.h"

namespace foothill::ascendc {

class EventFlags {
 public:
  void Raise(const Call& call, AscendC::HardEvent event, int64_t id);
  void Consume(const Call& call, AscendC::HardEvent event, int64_t id);

  AscendC::TEventID FindId(const Call& call, AscendC::HardEvent event, bool allocate);
  void ReleaseId(const Call& call, AscendC::HardEvent event, int64_t id);

  /// At the end of the kernel.
  void WarnOfRaised() const;

 private:
  struct Raised {
    AscendC::HardEvent event;
    int64_t id;
    Call call;
  };

  std::vector<Raised>::iterator Find(const Call& call, AscendC::HardEvent event, int64_t id);

  std::vector<Raised> raised_;
  std::array<uint8_t, size_t{kPipes} * kPipes> allocated_{};  // a bit for each id
};

}  // namespace foothill::ascendc
