# libFuzzer programs, for `./dev fuzz`; they link only in its build.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
add_library(fuzzing STATIC EXCLUDE_FROM_ALL fuzzing.cpp)
target_include_directories(fuzzing PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzzing PUBLIC hmm_commands hmm_static hmm_header_dependencies)

add_custom_target(fuzzers)
foreach(source IN LISTS fuzzers)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE fuzzing)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
