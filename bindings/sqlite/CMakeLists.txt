# libhmm_sqlite.so, which SQLite loads, and libhmm_sqlite_static.a, which an app links.
find_package(SQLite3 3.31 REQUIRED)
set(HMM_SQLITE_UNITS "" CACHE STRING "For a model with other character tables: see docs/sqlite.md")

function(add_extension name kind library units)
  add_library(${name} ${kind} ${ARGN}
    connection.c extension.c functions.c tokenizer.c ../common/token_reader.c)
  target_include_directories(${name} PRIVATE ../common INTERFACE include)
  target_include_directories(${name} SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
  target_link_libraries(${name} PRIVATE ${library})
  if(units)
    target_compile_definitions(${name} PRIVATE HMM_SQLITE_UNITS=${units})
  endif()
endfunction()

add_extension(hmm_sqlite MODULE hmm_static "${HMM_SQLITE_UNITS}")
hmm_export_only(hmm_sqlite sqlite3_hmmsqlite_init)

add_extension(hmm_sqlite_static STATIC hmm_static "${HMM_SQLITE_UNITS}")
target_compile_definitions(hmm_sqlite_static PRIVATE SQLITE_CORE)

install(TARGETS hmm_sqlite hmm_sqlite_static DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(FILES include/hmm/hmm_sqlite.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hmm)

if(HMM_BUILD_TESTS)
  # Stands for a build whose embedded model has other character tables.
  add_extension(hmm_sqlite_other_units MODULE hmm 1 EXCLUDE_FROM_ALL)
  set_target_properties(hmm_sqlite_other_units PROPERTIES
    OUTPUT_NAME hmm_sqlite LIBRARY_OUTPUT_DIRECTORY other_units)

  add_executable(hmm_sqlite_linked_app EXCLUDE_FROM_ALL tests/linked_app.c)
  target_link_libraries(hmm_sqlite_linked_app PRIVATE hmm_sqlite_static SQLite::SQLite3)
endif()
