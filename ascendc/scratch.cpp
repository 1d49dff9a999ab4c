#include "foothill/ascendc/scratch.h"

#include <cstring>

#include "ascendc/running_core.h"

namespace foothill::ascendc {

void SpendScratch(const Call& call, const char* operand, const LocalBuffer& scratch, int64_t needed) {
  AccessLocal(call, operand, scratch.start, 0);
  if (scratch.bytes < needed) Reject(call, operand, " must hold ", needed, " bytes, got ", scratch.bytes);
  std::memset(AccessLocal(call, operand, scratch.start, needed), kPoisonByte, needed);
}

}  // namespace foothill::ascendc
