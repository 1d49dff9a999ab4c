// Runs five operators on a stream and checks their results. Exits with 1 if any is wrong.
#include <acl/acl.h>
#include <aclnnop/aclnn_precision_compare.h>
#include <foothill/aclnn_batch_norm_bsh.h>
#include <foothill/aclnn_cast_round.h>
#include <foothill/aclnn_sync_all.h>
#include <foothill/aclnn_tci.h>
#include <foothill/describe.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static aclrtStream stream;
static int wrong_results;

static void Check(int status) {
  if (status == ACL_SUCCESS) return;
  fprintf(stderr, "error %d: %s\n", status, aclGetRecentErrMsg());
  exit(EXIT_FAILURE);
}

typedef struct {
  aclTensor* view;
  void* data;
  size_t bytes;
} Tensor;

// Copies `host` to the device and describes it. Null strides mean row-major.
static Tensor Upload(const void* host, size_t bytes, aclDataType dtype, uint64_t rank, const int64_t* shape,
                     const int64_t* strides) {
  Tensor tensor = {.bytes = bytes};
  Check(aclrtMalloc(&tensor.data, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(aclrtMemcpy(tensor.data, bytes, host, bytes, ACL_MEMCPY_HOST_TO_DEVICE));
  tensor.view = aclCreateTensor(shape, rank, dtype, strides, 0, ACL_FORMAT_ND, shape, rank, tensor.data);
  Check(tensor.view ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM);
  return tensor;
}

static void Download(Tensor tensor, void* host) {
  Check(aclrtMemcpy(host, tensor.bytes, tensor.data, tensor.bytes, ACL_MEMCPY_DEVICE_TO_HOST));
}

static void Release(int count, const Tensor* tensors) {
  for (int i = 0; i < count; ++i) {
    Check(aclDestroyTensor(tensors[i].view));
    Check(aclrtFree(tensors[i].data));
  }
}

// What phase 1 hands back.
typedef struct {
  uint64_t workspace_size;
  aclOpExecutor* executor;
} Plan;

static void Describe(Plan plan) {
  char text[4096];
  Check(foothillDescribeExecutor(plan.executor, text, sizeof text, NULL));
  printf("\n%s\n", text);
}

// Phase 2 has the same signature for every operator.
static void Run(aclnnStatus (*launch)(void*, uint64_t, aclOpExecutor*, aclrtStream), Plan plan) {
  printf("  %-10s %" PRIu64 " bytes\n", "workspace", plan.workspace_size);
  void* workspace = NULL;
  if (plan.workspace_size > 0) Check(aclrtMalloc(&workspace, plan.workspace_size, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(launch(workspace, plan.workspace_size, plan.executor, stream));
  Check(aclrtSynchronizeStream(stream));
  if (workspace) Check(aclrtFree(workspace));
}

static void Expect(const char* name, int count, const float* actual, const float* expected, float tolerance) {
  bool right = true;
  printf("  %-10s", name);
  for (int i = 0; i < count; ++i) {
    printf(" %.8g", actual[i]);
    if (fabsf(actual[i] - expected[i]) <= tolerance) continue;
    printf(" (expected %.8g)", expected[i]);
    right = false;
  }
  puts(right ? "  ok" : "  WRONG");
  wrong_results += !right;
}

static void PrecisionCompare(float last, uint32_t expected, bool describe) {
  printf("PrecisionCompare: [[1 2 3] [4 5 6]] against a transposed view of [[1 4] [2 5] [3 %g]]\n", last);
  const float rows[] = {1, 2, 3, 4, 5, 6}, columns[] = {1, 4, 2, 5, 3, last};
  const int64_t shape[] = {2, 3}, transposed[] = {1, 2};
  uint32_t verdict = 1;
  const Tensor golden = Upload(rows, sizeof rows, ACL_FLOAT, 2, shape, NULL);
  const Tensor real = Upload(columns, sizeof columns, ACL_FLOAT, 2, shape, transposed);
  const Tensor out = Upload(&verdict, sizeof verdict, ACL_UINT32, 0, NULL, NULL);

  Plan plan;
  Check(aclnnPrecisionCompareGetWorkspaceSize(golden.view, real.view, out.view, &plan.workspace_size, &plan.executor));
  if (describe) Describe(plan);
  Run(aclnnPrecisionCompare, plan);

  Download(out, &verdict);
  Expect("out", 1, (float[]){(float)verdict}, (float[]){(float)expected}, 0);
  Release(3, (Tensor[]){golden, real, out});
}

static void BatchNormBsh(void) {
  puts("BatchNormBsh: x = [[[1 10]] [[3 20]]], gamma = [2 3], beta = [0.5 1]");
  float values[] = {1, 10, 3, 20}, moments[2] = {0};
  const float gammas[] = {2, 3}, betas[] = {0.5F, 1};
  const int64_t bsh[] = {2, 1, 2};
  const Tensor x = Upload(values, sizeof values, ACL_FLOAT, 3, bsh, NULL);
  const Tensor gamma = Upload(gammas, sizeof gammas, ACL_FLOAT, 1, bsh, NULL);
  const Tensor beta = Upload(betas, sizeof betas, ACL_FLOAT, 1, bsh, NULL);
  const Tensor mean = Upload(moments, sizeof moments, ACL_FLOAT, 2, bsh + 1, NULL);
  const Tensor variance = Upload(moments, sizeof moments, ACL_FLOAT, 2, bsh + 1, NULL);

  Plan plan;
  Check(aclnnBatchNormBshGetWorkspaceSize(x.view, gamma.view, beta.view, /*eps=*/0, x.view, mean.view, variance.view,
                                          &plan.workspace_size, &plan.executor));
  Run(aclnnBatchNormBsh, plan);

  Download(mean, moments);
  Expect("mean", 2, moments, (float[]){2, 15}, 1e-5F);
  Download(variance, moments);
  Expect("variance", 2, moments, (float[]){1, 25}, 1e-5F);
  Download(x, values);
  Expect("out", 4, values, (float[]){-1.5F, -1.5F, 4, 4}, 1e-5F);
  Release(5, (Tensor[]){x, gamma, beta, mean, variance});
}

static void Tci(void) {
  puts("Tci: six numbers, descending from 3");
  int32_t first = 3;
  float values[6] = {0};
  const aclScalar* start = aclCreateScalar(&first, ACL_INT32);
  const Tensor out = Upload(values, sizeof values, ACL_FLOAT, 2, (int64_t[]){2, 3}, NULL);

  Plan plan;
  Check(aclnnTciGetWorkspaceSize(start, /*descending=*/true, out.view, &plan.workspace_size, &plan.executor));
  Run(aclnnTci, plan);

  Download(out, values);
  Expect("out", 6, values, (float[]){3, 2, 1, 0, -1, -2}, 0);
  Check(aclDestroyScalar(start));
  Release(1, &out);
}

static void CastRound(int64_t mode, const char* name, const float expected[3]) {
  printf("CastRound: [2049 2051 -2049] to f16, which has only even numbers there, rounding %s\n", name);
  float values[] = {2049, 2051, -2049};
  aclFloat16 halves[3] = {0};
  const Tensor self = Upload(values, sizeof values, ACL_FLOAT, 1, (int64_t[]){3}, NULL);
  const Tensor out = Upload(halves, sizeof halves, ACL_FLOAT16, 1, (int64_t[]){3}, NULL);

  Plan plan;
  Check(aclnnCastRoundGetWorkspaceSize(self.view, mode, out.view, &plan.workspace_size, &plan.executor));
  Run(aclnnCastRound, plan);

  Download(out, halves);
  for (int i = 0; i < 3; ++i) values[i] = aclFloat16ToFloat(halves[i]);
  Expect("out", 3, values, expected, 0);
  Release(2, (Tensor[]){self, out});
}

static void SyncAll(void) {
  enum { kMixOneToTwo = 3, kBlocks = 20, kParticipants = 3 * kBlocks, kRounds = 100 };
  printf("SyncAll: %d cube and %d vector cores meet at a soft barrier %d times\n", kBlocks, 2 * kBlocks, kRounds);
  int32_t slots[kParticipants][8] = {{0}};
  const int64_t shape[] = {kParticipants, 8};
  const Tensor flags = Upload(slots, sizeof slots, ACL_INT32, 2, shape, NULL);
  const Tensor out = Upload(slots, sizeof slots, ACL_INT32, 2, shape, NULL);

  Plan plan;
  Check(aclnnSyncAllGetWorkspaceSize(kMixOneToTwo, /*soft=*/true, kBlocks, kRounds, flags.view, out.view,
                                     &plan.workspace_size, &plan.executor));
  Run(aclnnSyncAll, plan);

  Download(out, slots);
  int in_step = 0;
  for (int i = 0; i < kParticipants; ++i) in_step += slots[i][0] == 1;
  Expect("in step", 1, (float[]){(float)in_step}, (float[]){kParticipants}, 0);
  Release(2, (Tensor[]){flags, out});
}

int main(void) {
  Check(aclInit(NULL));
  Check(aclrtSetDevice(0));
  Check(aclrtCreateStream(&stream));
  printf("Foothill as %s\n\n", aclrtGetSocName());

  PrecisionCompare(6, 0, /*describe=*/true);
  PrecisionCompare(7, 503, /*describe=*/false);
  BatchNormBsh();
  Tci();
  CastRound(0, "ties to even", (float[]){2048, 2052, -2048});
  CastRound(2, "down", (float[]){2048, 2050, -2050});
  SyncAll();

  Check(aclrtDestroyStream(stream));
  Check(aclrtResetDevice(0));
  Check(aclFinalize());
  if (wrong_results > 0) {
    printf("\nWrong results: %d\n", wrong_results);
    return EXIT_FAILURE;
  }
  puts("\nAll results are right.");
  return EXIT_SUCCESS;
}
