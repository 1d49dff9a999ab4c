# Adds to the staged prefix each shared library that it needs beyond the C and C++ runtimes, with its licence.

find_program(patchelf patchelf REQUIRED)
find_program(dpkg_query dpkg-query REQUIRED)
set(prefix "${CPACK_TEMPORARY_DIRECTORY}")

function(bundle_licence library)
  file(REAL_PATH "${library}" path)
  # dpkg knows some libraries by their path from before /lib was merged into /usr.
  string(REGEX REPLACE "^/usr/" "*/" pattern "${path}")
  execute_process(COMMAND "${dpkg_query}" --search "${pattern}" OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  set(copyright "/usr/share/doc/${package}/copyright")
  # Debian's copyright files refer to the text of a common licence instead of holding it.
  file(READ "${copyright}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" common "${text}")
  file(COPY "${copyright}" ${common} DESTINATION "${prefix}/share/licenses/${package}" FOLLOW_SYMLINK_CHAIN)
endfunction()

# bundle(FOLDER ARG...): ARGs name the files whose dependencies go to FOLDER, unless lib64 has them.
function(bundle folder)
  file(GET_RUNTIME_DEPENDENCIES ${ARGN} RESOLVED_DEPENDENCIES_VAR needed
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
  file(MAKE_DIRECTORY "${folder}")
  foreach(library IN LISTS needed)
    cmake_path(GET library FILENAME soname)
    if(NOT EXISTS "${prefix}/lib64/${soname}")
      file(COPY_FILE "${library}" "${folder}/${soname}")
      # A run path is not inherited, and the libraries need each other.
      execute_process(COMMAND "${patchelf}" --set-rpath "$ORIGIN" "${folder}/${soname}" COMMAND_ERROR_IS_FATAL ANY)
      bundle_licence("${library}")
    endif()
  endforeach()
endfunction()

file(GLOB ours "${prefix}/lib64/*.so")
bundle("${prefix}/lib64" LIBRARIES ${ours})
# set_env.sh puts lib64 on the search path, where libzip's zlib and libcrypto would replace every program's own.
bundle("${prefix}/lib64/foothill" EXECUTABLES "${prefix}/bin/foothill")
