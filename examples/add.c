// x += 10 * x, in two phases. demo.c also checks every status, as a real program should.
#include <acl/acl.h>
#include <aclnnop/aclnn_add.h>
#include <stdio.h>

int main(void) {
  float values[4] = {1, 2, 3, 4}, ten = 10;
  int64_t shape[1] = {4}, strides[1] = {1};
  void *data = NULL, *workspace = NULL;
  aclrtStream stream = NULL;
  aclInit(NULL);
  aclrtSetDevice(0);
  aclrtCreateStream(&stream);
  aclrtMalloc(&data, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(data, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE);
  aclTensor* x = aclCreateTensor(shape, 1, ACL_FLOAT, strides, 0, ACL_FORMAT_ND, shape, 1, data);
  aclScalar* alpha = aclCreateScalar(&ten, ACL_FLOAT);

  uint64_t size = 0;
  aclOpExecutor* executor = NULL;
  if (aclnnAddGetWorkspaceSize(x, x, alpha, x, &size, &executor) ||
      (size > 0 && aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST)) ||
      aclnnAdd(workspace, size, executor, stream) || aclrtSynchronizeStream(stream)) {
    fprintf(stderr, "%s\n", aclGetRecentErrMsg());
    return 1;
  }
  aclrtMemcpy(values, sizeof values, data, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
  printf("%g %g %g %g\n", values[0], values[1], values[2], values[3]);  // 11 22 33 44

  aclDestroyScalar(alpha);
  aclDestroyTensor(x);
  if (workspace) aclrtFree(workspace);
  aclrtFree(data);
  aclrtDestroyStream(stream);
  return aclFinalize();
}
