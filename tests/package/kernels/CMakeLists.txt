# add_kernels.sh builds a copy of this project, to which it adds host.cpp.
cmake_minimum_required(VERSION 3.25)
project(Kernels LANGUAGES CXX)
find_package(Foothill REQUIRED)

add_library(kernels STATIC)
target_compile_definitions(kernels PRIVATE "FILL_NAME=fill" "NOTE=\"two words\"")
target_include_directories(kernels PRIVATE include)
target_compile_options(kernels PRIVATE -Wall -Wextra -pedantic -Werror $<$<COMPILE_LANGUAGE:CXX>:-Wshadow>)
add_subdirectory(device)

add_executable(host host.cpp)
target_link_libraries(host PRIVATE kernels)
