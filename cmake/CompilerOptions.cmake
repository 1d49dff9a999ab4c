# Options for every target in this project. None of them reaches a client.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_program(FOOTHILL_CCACHE ccache)
if(PROJECT_IS_TOP_LEVEL AND FOOTHILL_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER "${FOOTHILL_CCACHE}")
  set(CMAKE_CXX_COMPILER_LAUNCHER "${FOOTHILL_CCACHE}")
endif()

add_compile_options(-Wall -Wextra -Wshadow)
# Kernels combine conditions without a branch on purpose.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-bitwise-instead-of-logical>)

if(FOOTHILL_SANITIZE)
  add_compile_options(-fsanitize=${FOOTHILL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # C callers may pass any int as an enum, and tensors need not be aligned.
  add_compile_options(-fno-sanitize=enum,alignment)
  add_link_options(-fsanitize=${FOOTHILL_SANITIZE})
endif()
