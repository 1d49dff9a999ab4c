// How far apart two dense arrays of one float type are. See foothill/aclnn_precision_report.h.
#pragma once

#include <cstdint>
#include <string>

#include "acl/acl_base.h"

namespace foothill::kernel {

struct PrecisionReportTiling {
  aclDataType dtype;
  int64_t count;
  int64_t chunk;  // each gives one partial report, and these are merged in order
  double rtol;
  double atol;

  std::string Describe() const;
};

void PrecisionReport(const PrecisionReportTiling& tiling, const void* golden, const void* real, void* counts,
                     void* errors);

}  // namespace foothill::kernel
