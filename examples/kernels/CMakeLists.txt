# Builds against an installed Foothill: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
project(FoothillKernelExamples LANGUAGES CXX)

find_package(Foothill REQUIRED)

foreach(example batch_norm tci sync_all)
  add_executable(${example})
  foothill_add_kernels(${example} ${example}.asc)
endforeach()
