# A toolchain file for Zig's clang and libc++, which build for each platform and old versions of
# glibc from one download. HMM_ZIG is the zig program, and HMM_ZIG_TARGET a target in its notation,
# such as x86_64-linux-gnu.2.17.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES HMM_ZIG HMM_ZIG_TARGET)
# Each way to link costs Zig a build of its runtime, so the checks that CMake makes link nothing.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${HMM_ZIG_TARGET})
if(HMM_ZIG_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()

# Without -O and -g0, Zig adds a sanitizer and debugging information.
set(flags "-target ${HMM_ZIG_TARGET} -O2 -g0 -s -fPIC -fno-sanitize=undefined")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # Lets the functions that are marked for AVX-512 use 512-bit registers; others are unaffected.
  string(APPEND flags " -mcpu=baseline+evex512")
endif()

# CMake wants each tool as one program.
function(hmm_zig_tool variable tool flags)
  set(script ${CMAKE_BINARY_DIR}/zig/${tool})
  file(CONFIGURE OUTPUT ${script} CONTENT "#!/bin/sh\nexec '${HMM_ZIG}' ${tool} ${flags} \"$@\"\n")
  file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${variable} ${script} CACHE FILEPATH "")
endfunction()

hmm_zig_tool(CMAKE_C_COMPILER cc "${flags}")
hmm_zig_tool(CMAKE_CXX_COMPILER c++ "${flags}")
hmm_zig_tool(CMAKE_AR ar "")
hmm_zig_tool(CMAKE_RANLIB ranlib "")
hmm_zig_tool(CMAKE_RC_COMPILER rc "")
