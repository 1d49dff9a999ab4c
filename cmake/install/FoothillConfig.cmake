# Every dependency is private, so there is none to find.
include("${CMAKE_CURRENT_LIST_DIR}/FoothillTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/FoothillKernels.cmake")
