// Needs only the runtime library.
#include <acl/acl.h>
#include <stdio.h>

int main(void) {
  if (aclInit(NULL) != ACL_SUCCESS) return 1;
  printf("%04x\n", aclFloatToFloat16(1.5F));
  return aclFinalize();
}
