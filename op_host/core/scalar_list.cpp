#include "op_host/core/scalar_list.h"

#include "op_host/core/descriptors.h"

namespace foothill::inline internal {

// Not inline: the table of handles is private to the library that creates them.
const aclScalarList& TakeScalarList(const char* name, const aclScalarList* list) {
  return Live<aclScalarList>(list, name);
}

}  // namespace foothill::inline internal
