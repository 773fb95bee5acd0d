# The extension, for the server that PG_CONFIG describes. It is installed in that server's folders.
find_program(PG_CONFIG pg_config REQUIRED)
foreach(folder IN ITEMS includedir-server pkglibdir sharedir)
  execute_process(COMMAND ${PG_CONFIG} --${folder} OUTPUT_VARIABLE pg_${folder}
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()

add_library(hmm_postgres MODULE fold.c parser.c session.c ../common/token_reader.c)
# PostgreSQL 15 does not mark its entry points as visible; the export list hides the rest.
set_target_properties(hmm_postgres PROPERTIES
  PREFIX "" OUTPUT_NAME hmm C_STANDARD 11 C_VISIBILITY_PRESET default)
target_compile_definitions(hmm_postgres PRIVATE _GNU_SOURCE)
target_compile_options(hmm_postgres PRIVATE -fno-strict-aliasing -fwrapv) # as the server's own
target_include_directories(hmm_postgres PRIVATE ../common)
target_include_directories(hmm_postgres SYSTEM PRIVATE ${pg_includedir-server})
target_link_libraries(hmm_postgres PRIVATE hmm_static)
hmm_export_only(hmm_postgres Pg_magic_func _PG_init hmm_pg_* pg_finfo_hmm_pg_*)

# Its folders lie outside the prefix, so it is installed only when asked for by name.
install(TARGETS hmm_postgres DESTINATION ${pg_pkglibdir} COMPONENT postgres EXCLUDE_FROM_ALL)
install(FILES hmm.control hmm--1.sql DESTINATION ${pg_sharedir}/extension
  COMPONENT postgres EXCLUDE_FROM_ALL)
