# foothill_add_kernels(<target> <source>...)
#
# Adds Ascend C sources to a target and links it with Foothill. The sources may launch kernels with <<<...>>>. The
# target, and whatever links it, can include aclrtlaunch_<name>.h for each kernel.

cmake_policy(VERSION 3.16...3.25)

function(foothill_add_kernels target)
  if(CMAKE_VERSION VERSION_LESS 3.25)
    message(FATAL_ERROR "foothill_add_kernels needs CMake 3.25 or later, got ${CMAKE_VERSION}")
  elseif(NOT TARGET "${target}" OR NOT ARGN)
    message(FATAL_ERROR "foothill_add_kernels must be given a target and sources, got '${ARGV}'")
  elseif(NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "foothill_add_kernels needs CXX among the project's languages")
  endif()
  _foothill_prepare_target(${target})
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    _foothill_add_kernel_source(${target} "${source}")
  endforeach()
endfunction()

# CMake compiles the kernels by its own rule, with exactly the target's flags, and foothill-cc steps in as the launcher.
function(_foothill_prepare_target target)
  get_property(launcher TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
  if("--wrap" IN_LIST launcher)
    return()
  endif()
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
    "$<TARGET_FILE:Foothill::foothill-cc>" --wrap ${launcher} --)
  # Kernels call templates such as ReduceSum<float>(...) unqualified, which GCC accepts from C++20 on.
  target_compile_features(${target} PRIVATE cxx_std_20)
  # target_link_libraries would commit the caller to one of its two signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES Foothill::Foothill)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Foothill::Foothill)
endfunction()

# The target's flags, as far as they decide which kernels a source defines.
function(_foothill_preprocessor_flags target variable)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
  foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${configuration}" suffix)
    separate_arguments(more NATIVE_COMMAND "${CMAKE_CXX_FLAGS_${suffix}}")
    list(JOIN more "$<SEMICOLON>" more)
    list(APPEND flags "$<$<CONFIG:${configuration}>:${more}>")
  endforeach()
  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  set(definitions "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,INCLUDE,.>")
  set(${variable} ${flags}
    "$<$<IN_LIST:cxx_std_20,$<TARGET_PROPERTY:${target},COMPILE_FEATURES>>:-std=c++20>"
    "$<$<VERSION_GREATER:${standard},20>:-std=c++${standard}>"
    "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>"
    "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>"
    "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,EXCLUDE,^SHELL:>"
    PARENT_SCOPE)
endfunction()

function(_foothill_add_kernel_source target source)
  # Sources in different folders may share a name.
  string(SHA1 hash "${source}")
  string(SUBSTRING ${hash} 0 8 hash)
  set(step ${target}_kernels_${hash})
  if(TARGET ${step})
    return()
  endif()
  cmake_path(GET source FILENAME name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${step}")
  set(unit "${folder}/${name}.launchers.cpp")
  file(MAKE_DIRECTORY "${folder}")

  _foothill_preprocessor_flags(${target} flags)
  add_custom_command(OUTPUT "${unit}" BYPRODUCTS "${folder}/launchers.h"
    COMMAND "${CMAKE_COMMAND}" -E env "FOOTHILL_CXX=${CMAKE_CXX_COMPILER}" "$<TARGET_FILE:Foothill::foothill-cc>"
      --launchers "${flags}" -x c++ "${source}" -o "${unit}" -MD -MF "${unit}.d"
    DEPENDS "${source}" Foothill::foothill-cc
    DEPFILE "${unit}.d"
    COMMENT "Finding the kernels in ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  # A target of its own lets the caller be in another directory than the target.
  add_custom_target(${step} DEPENDS "${unit}")
  add_dependencies(${target} ${step})

  target_sources(${target} PRIVATE "${unit}")
  # Scanning for modules would hand foothill-cc an @file.
  set_source_files_properties("${unit}" TARGET_DIRECTORY ${target} PROPERTIES
    GENERATED ON COMPILE_OPTIONS -fno-strict-aliasing SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()
