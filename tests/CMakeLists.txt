# One doctest program for each folder that holds *_test.cpp files; its other sources are its helpers.
# Sources in support/ and oracle/ serve every folder.
find_package(doctest REQUIRED CONFIG)
find_package(rapidcheck REQUIRED CONFIG)

# Test code gains nothing from the optimiser, and compiles far sooner without it.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp oracle/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "_test\\.cpp$")
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(test_support PUBLIC
  hmm_static hmm_header_dependencies ${hmm_linked_dependencies} doctest::doctest rapidcheck)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(REMOVE_ITEM sources ${support_sources})
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support)
  # Tests name the project's files from its root: "models/examples/weather.json".
  add_test(NAME ${folder} COMMAND ${folder}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 900)
endforeach()

# Locales whose decimal marks are a comma, and a character of two bytes.
foreach(locale IN ITEMS de_DE ps_AF)
  add_custom_command(OUTPUT locales/${locale}/LC_NUMERIC
    COMMAND ${CMAKE_COMMAND} -E make_directory locales
    COMMAND localedef --inputfile ${locale} --charmap UTF-8 locales/${locale})
  target_sources(stress_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/locales/${locale}/LC_NUMERIC)
endforeach()
target_compile_definitions(stress_tests PRIVATE HMM_LOCALES="${CMAKE_CURRENT_BINARY_DIR}/locales")

# The program, and the manual's examples on an installed copy.
find_package(Python3 3.11 REQUIRED)
function(add_python_tests folder)
  add_test(NAME ${folder} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
    COMMAND Python3::Interpreter -B -m unittest discover --pattern *_test.py)
  set_tests_properties(${folder} PROPERTIES TIMEOUT 900
    ENVIRONMENT "HMM=$<TARGET_FILE:hmm_program>;HMM_BUILD=${PROJECT_BINARY_DIR};HMM_SANITIZE=${HMM_SANITIZE}")
endfunction()
if(HMM_BUILD_PROGRAM AND HMM_EMBED_MODELS)
  add_python_tests(cli)
  # A sanitized library does not link into a plain program.
  if(NOT HMM_SANITIZE)
    add_python_tests(docs)
  endif()
endif()

if(HMM_BUILD_PROGRAM)
  add_subdirectory(fuzz)
endif()
add_subdirectory(abi)
if(HMM_SANITIZE)
  set_target_properties(portable PROPERTIES LINKER_LANGUAGE CXX) # For UBSan's C++ run time.
endif()
