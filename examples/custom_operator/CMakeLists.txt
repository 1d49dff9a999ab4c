# A custom operator as a library of its own, and its test. Copy this folder to start another.
cmake_minimum_required(VERSION 3.25)
project(Blend LANGUAGES CXX)

if(NOT TARGET Foothill::Foothill)
  find_package(Foothill REQUIRED)
endif()
find_package(GTest CONFIG REQUIRED)

add_library(blend SHARED op_api/aclnn_blend.cpp op_api/blend.cpp op_host/blend_tiling.cpp)
foothill_add_kernels(blend op_kernel/blend.cpp)
target_include_directories(blend PUBLIC .)

add_executable(blend_test tests/blend_test.cpp)
target_link_libraries(blend_test PRIVATE blend GTest::gtest_main)
