# Adds to the staged prefix each shared library that it needs beyond the C and C++ runtimes, with its licence.

find_program(patchelf patchelf REQUIRED)
find_program(dpkg_query dpkg-query REQUIRED)
set(prefix "${CPACK_TEMPORARY_DIRECTORY}")

function(bundle_licence library)
  file(REAL_PATH "${library}" path)
  execute_process(COMMAND "${dpkg_query}" --search "${path}" OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  set(copyright "/usr/share/doc/${package}/copyright")
  # Debian's copyright files refer to the text of a common licence instead of holding it.
  file(READ "${copyright}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" common "${text}")
  file(COPY "${copyright}" ${common} DESTINATION "${prefix}/share/licenses/${package}" FOLLOW_SYMLINK_CHAIN)
endfunction()

file(GLOB ours "${prefix}/lib64/*.so")
file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${ours} RESOLVED_DEPENDENCIES_VAR needed
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

foreach(library IN LISTS needed)
  cmake_path(GET library FILENAME soname)
  set(copy "${prefix}/lib64/${soname}")
  if(NOT EXISTS "${copy}")
    file(COPY_FILE "${library}" "${copy}")
    # A run path is not inherited, and Abseil's libraries need each other.
    execute_process(COMMAND "${patchelf}" --set-rpath "$ORIGIN" "${copy}" COMMAND_ERROR_IS_FATAL ANY)
    bundle_licence("${library}")
  endif()
endforeach()
