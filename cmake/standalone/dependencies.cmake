# The standalone build, whose libraries need only the system's C library. ICU and Highway are object
# libraries, so they land in libhmm.a as well.
set(HMM_ARCHIVES "${PROJECT_SOURCE_DIR}/build/archives" CACHE PATH
  "The folder that holds the source archives of ICU and Highway")

# Finds the archive that has this SHA-256, whatever its name, and unpacks what matches the patterns.
function(hmm_unpack name sha256)
  set(folder ${PROJECT_BINARY_DIR}/sources)
  if(EXISTS ${folder}/${sha256})
    return()
  endif()
  file(GLOB archives ${HMM_ARCHIVES}/*.tar.gz ${HMM_ARCHIVES}/*.tgz)
  foreach(archive IN LISTS archives)
    file(SHA256 ${archive} found)
    if(found STREQUAL sha256)
      file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder} PATTERNS ${ARGN})
      file(TOUCH ${folder}/${sha256})
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "No archive in ${HMM_ARCHIVES} is ${name} (SHA-256 ${sha256}). "
    "Run `./dev package archives`, or set HMM_ARCHIVES to a folder that holds it.")
endfunction()

# Header-only libraries serve any target, but the host's C headers lie beside them and do not. So
# the compiler sees a folder of links to just these.
function(hmm_borrow_headers entry proof)
  string(MAKE_C_IDENTIFIER HMM_${entry}_PARENT parent)
  string(TOUPPER ${parent} parent)
  find_path(${parent} ${proof} PATHS /usr/include /usr/local/include /opt/homebrew/include
    PATH_SUFFIXES eigen3 NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/headers)
  file(CREATE_LINK ${${parent}}/${entry} ${PROJECT_BINARY_DIR}/headers/${entry} SYMBOLIC)
endfunction()

hmm_borrow_headers(boost boost/serialization/version.hpp)
hmm_borrow_headers(Eigen Eigen/Cholesky)
hmm_borrow_headers(nlohmann nlohmann/json.hpp)
hmm_borrow_headers(xxhash.h xxhash.h)
target_include_directories(hmm_header_dependencies SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/headers)
# Parsing these is half the cost of a usual file, and a release compiles each file for each platform.
target_precompile_headers(hmm_header_dependencies INTERFACE
  <algorithm> <array> <cmath> <functional> <map> <memory> <numeric> <optional> <span> <string>
  <unordered_map> <vector>)

include(${CMAKE_CURRENT_LIST_DIR}/highway.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/icu.cmake)
set(hmm_linked_dependencies hmm_highway hmm_icu hmm_icu_data Threads::Threads)

if(HMM_BUILD_PROGRAM)
  hmm_borrow_headers(CLI CLI/App.hpp)
  set(hmm_program_dependencies
    hmm_header_dependencies hmm_icu hmm_icu_converters hmm_icu_program_data Threads::Threads)
endif()

# Zig always links its C++ runtime in, and the NDK does with ANDROID_STL=c++_static.
if(HMM_ZIG_TARGET)
  set(hmm_static_runtime -ldl) # For the libhmm.a that `./dev package` seals.
  foreach(language IN ITEMS C CXX) # Zig does not take every option after -Xlinker.
    set(CMAKE_${language}_LINKER_WRAPPER_FLAG -Wl,)
    set(CMAKE_${language}_LINKER_WRAPPER_FLAG_SEP ,)
  endforeach()
elseif(NOT ANDROID)
  add_link_options(-static-libstdc++ -static-libgcc)
endif()
if(NOT WIN32)
  add_link_options(LINKER:-z,defs LINKER:--gc-sections)
endif()
# Android 15 may use pages of 16 KB, which NDKs before r28 do not align for.
if(ANDROID)
  add_link_options(LINKER:-z,max-page-size=16384)
endif()
