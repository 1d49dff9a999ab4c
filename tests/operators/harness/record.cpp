#include "tests/operators/harness/record.h"

namespace foothill::testing {
namespace {

std::vector<Record>& Records() {
  static std::vector<Record> records;
  return records;
}

}  // namespace

Register::Register(Record record) { Records().push_back(std::move(record)); }

const std::vector<Record>& AllRecords() { return Records(); }

}  // namespace foothill::testing
