# core_macros.sh builds and runs this project.
cmake_minimum_required(VERSION 3.25)
project(CoreMacros LANGUAGES CXX)
find_package(Foothill REQUIRED)

add_executable(program)
target_compile_options(program PRIVATE -Wall -Wextra -Wshadow -pedantic -Werror)
foothill_add_kernels(program cores.asc)
