find_package(GTest CONFIG REQUIRED)

foothill_glob(sources tests/support/*.cpp)
add_library(foothill_test_support STATIC ${sources})
target_link_libraries(foothill_test_support PUBLIC Foothill foothill_internal GTest::gmock Threads::Threads)
# Tests spend longer compiling than running.
target_compile_options(foothill_test_support PUBLIC -O1 -Wno-missing-field-initializers)

# One binary for each folder. A suite whose name ends in "Large" is left out of sanitizer builds.
foreach(folder runtime executor operators)
  foothill_glob(sources tests/${folder}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${folder}_test ${sources})
  target_link_libraries(${folder}_test PRIVATE foothill_test_support GTest::gmock_main)
  add_test(NAME ${folder}
    COMMAND ${folder}_test --gtest_brief=1 --gtest_filter=$<IF:$<BOOL:${FOOTHILL_SANITIZE}>,-*Large.*,*>)
endforeach()

# A plain client cannot link sanitized libraries.
if(FOOTHILL_INSTALL AND NOT FOOTHILL_SANITIZE)
  add_subdirectory(package)
endif()
