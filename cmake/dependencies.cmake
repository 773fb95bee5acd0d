find_package(Threads REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data)
find_package(hwy REQUIRED CONFIG)

# Headers only: nothing of these is linked.
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(hmm_header_dependencies INTERFACE)
target_link_libraries(hmm_header_dependencies INTERFACE
  Boost::headers Eigen3::Eigen nlohmann_json::nlohmann_json)
target_include_directories(hmm_header_dependencies SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})

set(hmm_linked_dependencies ICU::uc ICU::data hwy::hwy Threads::Threads)
