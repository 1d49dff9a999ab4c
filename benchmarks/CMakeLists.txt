find_package(benchmark CONFIG REQUIRED)

file(GLOB cases CONFIGURE_DEPENDS cases/*.cpp)
add_executable(foothill_benchmarks ${cases})
target_include_directories(foothill_benchmarks PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(foothill_benchmarks PRIVATE Foothill::Foothill benchmark::benchmark Threads::Threads)

# table.py uses these two.
add_executable(small_add small_add.cpp)
target_link_libraries(small_add PRIVATE Foothill::Foothill)

# The probe measures the machine that builds it, with every instruction that it has.
add_library(machine_limits MODULE machine_limits.cpp)
target_compile_options(machine_limits PRIVATE -march=native)
target_compile_definitions(machine_limits PRIVATE HWY_COMPILE_ONLY_STATIC)
target_link_libraries(machine_limits PRIVATE hwy::hwy Threads::Threads)
