// What the generic suites share.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/operators/harness/record.h"

namespace foothill::testing {

/// A suite that runs once for each record.
class RecordTest : public ::testing::TestWithParam<const Record*> {
 public:
  static auto EachRecord() {
    std::vector<const Record*> records;
    for (const Record& record : AllRecords()) records.push_back(&record);
    return ::testing::ValuesIn(records);
  }

  static std::string NameOf(const ::testing::TestParamInfo<const Record*>& info) { return info.param->api.name; }

 protected:
  static const Record& record() { return *GetParam(); }

  /// The record's dtypes that are in `only`, FLOAT first.
  static std::vector<aclDataType> Dtypes(op::DtypeSet only = op::kAllDtypes) {
    std::vector<aclDataType> dtypes;
    for (int value = ACL_FLOAT; value <= ACL_BF16; ++value) {
      const auto dtype = static_cast<aclDataType>(value);
      if (record().dtypes.Contains(dtype) && only.Contains(dtype)) dtypes.push_back(dtype);
    }
    return dtypes;
  }
};

}  // namespace foothill::testing
