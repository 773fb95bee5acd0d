# The hmm program: the library through hmm.h, and base/ for its plumbing.
file(GLOB sources CONFIGURE_DEPENDS src/cli/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|arguments)\\.cpp$")
add_library(hmm_commands STATIC ${sources})
target_include_directories(hmm_commands PUBLIC include src)
target_link_libraries(hmm_commands PUBLIC ${hmm_program_dependencies})

add_executable(hmm_program src/cli/main.cpp src/cli/arguments.cpp)
set_target_properties(hmm_program PROPERTIES OUTPUT_NAME hmm)
target_link_libraries(hmm_program PRIVATE hmm_commands hmm hmm_base)
# CLI11's templates take long to optimise, and run once.
set_source_files_properties(src/cli/arguments.cpp PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
if(MINGW)
  target_link_options(hmm_program PRIVATE -municode)
endif()
