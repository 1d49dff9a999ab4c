cmake_minimum_required(VERSION 3.25)
project(Parent LANGUAGES C)
enable_testing()

include(FetchContent)
FetchContent_Declare(Foothill GIT_REPOSITORY "${FOOTHILL_URL}" GIT_TAG main)
FetchContent_MakeAvailable(Foothill)

add_executable(half half.c)
target_link_libraries(half PRIVATE Foothill::ascendcl)

# Takes the usage requirements of every library, without waiting for them to be built.
add_library(example OBJECT "${EXAMPLE}")
target_link_libraries(example PRIVATE Foothill::Foothill)
set_target_properties(example PROPERTIES OPTIMIZE_DEPENDENCIES ON)
