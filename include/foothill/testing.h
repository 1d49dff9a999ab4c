// For people who write operator tests. Header-only C++17; it needs no test framework, and suits GoogleTest:
//
//   const Tensor a({2, 2}, std::vector<float>{1, 2, 3, 4});
//   const Tensor sum(ACL_FLOAT, {2, 2});
//   RunOperator(aclnnAddGetWorkspaceSize, aclnnAdd, a, a, Scalar(1.0F), sum);
//   EXPECT_THAT(sum, IsClose(Tensor({2, 2}, std::vector<float>{2, 4, 6, 8}), /*rtol=*/1e-6));
//
// Any failure is thrown as a foothill::Error with the library's status and message.
#pragma once

#include "foothill/testing/descriptors.h"
#include "foothill/testing/precision.h"
#include "foothill/testing/run_operator.h"
