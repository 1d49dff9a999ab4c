// Loads the library, starts its workers and unloads it while they still spin, several times over.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "acl/acl.h"

#define LOOK_UP(library, name) ((__typeof__(&(name)))dlsym(library, #name))

enum { kBytes = 4 << 20, kRounds = 20 };

static int FillsMemory(void* library, unsigned char value) {
  void* memory = NULL;
  return LOOK_UP(library, aclrtMallocHost)(&memory, kBytes) == ACL_SUCCESS &&
         LOOK_UP(library, aclrtMemsetAsync)(memory, kBytes, value, kBytes, NULL) == ACL_SUCCESS &&
         LOOK_UP(library, aclrtSynchronizeStream)(NULL) == ACL_SUCCESS &&
         ((unsigned char*)memory)[kBytes - 1] == value && LOOK_UP(library, aclrtFreeHost)(memory) == ACL_SUCCESS;
}

int main(int argc, char** argv) {
  if (argc != 2) return EXIT_FAILURE;
  for (int round = 1; round <= kRounds; ++round) {
    void* library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    if (library == NULL || !FillsMemory(library, (unsigned char)round) || dlclose(library) != 0) {
      puts(library == NULL ? dlerror() : "a call failed");
      return EXIT_FAILURE;
    }
  }
  return EXIT_SUCCESS;
}
