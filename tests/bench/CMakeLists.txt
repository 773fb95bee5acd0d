# Each AREA/NAME_bench.cpp is a program on libhmm.so, as a user would link it.
find_package(benchmark REQUIRED CONFIG)

# models/word_lists.sh builds this itself; here the linter sees it.
add_executable(print_icu_words EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/models/print_icu_words.cpp)
target_link_libraries(print_icu_words PRIVATE ${hmm_linked_dependencies})

file(GLOB sources CONFIGURE_DEPENDS */*_bench.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE hmm benchmark::benchmark)
endforeach()
