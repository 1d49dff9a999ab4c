# Builds as part of Foothill, or alone against an installed one.
cmake_minimum_required(VERSION 3.25)
project(FoothillExamples LANGUAGES C)

if(NOT TARGET Foothill::Foothill)
  find_package(Foothill REQUIRED)
endif()

foreach(example add demo)
  add_executable(${example} ${example}.c)
  set_target_properties(${example} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  target_link_libraries(${example} PRIVATE Foothill::Foothill m)
endforeach()

# Here only for its compile commands, which clang-tidy needs. A package test builds it.
if(FOOTHILL_BUILD_TESTS)
  add_subdirectory(custom_operator EXCLUDE_FROM_ALL)
endif()
