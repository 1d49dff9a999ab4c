#include <cmath>
#include <string>
#include <vector>

#include "aclnnop/aclnn_flash_attention_score.h"
#include "aclnnop/aclnn_flash_attention_score_grad.h"
#include "aclnnop/aclnn_fused_infer_attention_score_v2.h"
#include "aclnnop/aclnn_rotary_position_embedding.h"
#include "aclnnop/aclnn_triangular_solve.h"
#include "benchmarks/cases/measure.h"

namespace foothill::testing {
namespace {

/// As ggml calls it: a cache padded to a multiple of 256 keys, and a causal bias that the heads share.
void Attention(benchmark::State& state) {
  const int64_t queries = state.range(0);
  const int64_t keys = state.range(1);
  const int64_t heads = state.range(2);
  const int64_t key_heads = state.range(3);
  const int64_t depth = state.range(4);
  const int64_t padded = (keys + 255) / 256 * 256;
  std::vector<float> causal;
  for (int64_t i = keys - queries; i < keys; ++i) {
    causal.insert(causal.end(), i + 1, 0);
    causal.insert(causal.end(), padded - i - 1, -INFINITY);
  }
  const Tensor bias =
      Tensor({queries, padded}, causal).To(ACL_FLOAT16).View({1, heads, queries, padded}, {0, 0, padded, 1});
  const Tensor query = Random(ACL_FLOAT16, {1, queries, heads, depth});
  const Tensor key = Random(ACL_FLOAT16, {1, padded, key_heads, depth});
  const Tensor value = Random(ACL_FLOAT16, key.shape());
  std::string layout = "BSND";
  Measure(state, aclnnFusedInferAttentionScoreV2GetWorkspaceSize, aclnnFusedInferAttentionScoreV2, query,
          TensorList({key}), TensorList({value}), bias, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
          nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
          nullptr, heads, 1 / std::sqrt(depth), 65535, 65535, layout.data(), key_heads, 0, 0, 0, 0, false, 0, 0,
          Tensor(ACL_FLOAT16, query.shape()), nullptr);
  const int64_t flops = 2 * heads * depth * queries * (2 * keys - queries + 1);  // of the visible keys
  state.counters["flops"] = {static_cast<double>(flops), benchmark::Counter::kIsIterationInvariantRate};
}

BENCHMARK(Attention)
    ->ArgNames({"queries", "keys", "heads", "key_heads", "depth"})
    ->Args({1, 1, 9, 3, 64})
    ->Args({1, 300, 9, 3, 64})
    ->Args({1, 8192, 32, 8, 128})
    ->Args({256, 256, 9, 3, 64})
    ->Args({512, 4096, 8, 2, 128})
    ->Args({128, 2048, 4, 1, 512})
    ->UseRealTime()
    ->Unit(benchmark::kMicrosecond);

/// The backward pass of causal self-attention, over 8 heads of 64 elements.
void AttentionGradient(benchmark::State& state) {
  constexpr int64_t kHeads = 8;
  const Dims shape{1, kHeads, state.range(0), 64};
  const Tensor x = Random(ACL_FLOAT, shape);
  const Tensor causal(ACL_BOOL, {2048, 2048});
  const Tensor highest(ACL_FLOAT, {1, kHeads, state.range(0), 8});
  const Tensor total(ACL_FLOAT, highest.shape());
  const Tensor out(ACL_FLOAT, shape);
  std::string layout = "BNSD";
  RunOperator(aclnnFlashAttentionScoreGetWorkspaceSize, aclnnFlashAttentionScore, x, x, x, nullptr, nullptr, nullptr,
              causal, nullptr, 0.125, 1.0, 0, 0, kHeads, layout.data(), 0, 2, highest, total, nullptr, out);
  Measure(state, aclnnFlashAttentionScoreGradGetWorkspaceSize, aclnnFlashAttentionScoreGrad, x, x, x, x, nullptr,
          nullptr, nullptr, causal, highest, total, nullptr, out, nullptr, 0.125, 1.0, 0, 0, kHeads, layout.data(), 0,
          2, Tensor(ACL_FLOAT, shape), Tensor(ACL_FLOAT, shape), Tensor(ACL_FLOAT, shape), nullptr);
}

BENCHMARK(AttentionGradient)->Arg(128)->Arg(2048)->UseRealTime()->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace foothill::testing

FOOTHILL_BENCHMARK(RotaryHalves, aclnnRotaryPositionEmbedding, Random(ACL_FLOAT, {1, n, 9, 64}),
                   Random(ACL_FLOAT, {1, n, 1, 64}), Random(ACL_FLOAT, {1, n, 1, 64}), 0,
                   Tensor(ACL_FLOAT, {1, n, 9, 64}));
FOOTHILL_BENCHMARK(RotaryNeighbours, aclnnRotaryPositionEmbedding, Random(ACL_FLOAT, {1, n, 9, 64}),
                   Random(ACL_FLOAT, {1, n, 1, 64}), Random(ACL_FLOAT, {1, n, 1, 64}), 1,
                   Tensor(ACL_FLOAT, {1, n, 9, 64}));
FOOTHILL_BENCHMARK(TriangularSolve, aclnnTriangularSolve, Random(ACL_FLOAT, {64, n}), Random(ACL_FLOAT, {64, 64}),
                   false, false, true, Tensor(ACL_FLOAT, {64, n}), Tensor(ACL_FLOAT, {64, 64}));
