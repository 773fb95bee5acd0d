# Defines hmm_header_dependencies, hmm_linked_dependencies and hmm_program_dependencies, and for
# those who link libhmm.a, hmm_static_requires (pkg-config names) and hmm_static_runtime (flags).
option(HMM_STANDALONE "Compile ICU and Highway from their source archives and link them in" OFF)

find_package(Threads REQUIRED)
add_library(hmm_header_dependencies INTERFACE)
set(hmm_static_runtime -lstdc++)
if(HMM_STANDALONE)
  include(cmake/standalone/dependencies.cmake)
  return()
endif()

find_package(ICU REQUIRED COMPONENTS uc data)
find_package(hwy REQUIRED CONFIG)
set(hmm_linked_dependencies ICU::uc ICU::data hwy::hwy Threads::Threads)
set(hmm_static_requires "icu-uc libhwy")

# Headers only: nothing of these is linked.
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_link_libraries(hmm_header_dependencies INTERFACE
  Boost::headers Eigen3::Eigen nlohmann_json::nlohmann_json)
target_include_directories(hmm_header_dependencies SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})

if(HMM_BUILD_PROGRAM)
  find_package(CLI11 REQUIRED CONFIG)
  set(hmm_program_dependencies CLI11::CLI11 ${hmm_linked_dependencies})
endif()
