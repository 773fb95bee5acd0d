find_package(Python3 3.10 REQUIRED)

if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_test(NAME abi COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/guard.py
    --compiler ${CMAKE_C_COMPILER} $<TARGET_FILE:hmm>)
  add_test(NAME abi_guard COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/guard_test.py)
endif()

file(GLOB sources CONFIGURE_DEPENDS portable/*.c)
add_executable(portable ${sources})
target_link_libraries(portable PRIVATE hmm)

file(GLOB formats CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} format-*)
foreach(format IN LISTS formats)
  add_test(NAME abi_${format}
    COMMAND bash -o pipefail -c "\"$0\" read | diff results.txt -" $<TARGET_FILE:portable>
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${format})
endforeach()

# bare_root/check.sh builds this against the release files; here the linters see it.
add_executable(bare_root_segment EXCLUDE_FROM_ALL bare_root/segment.c)
target_link_libraries(bare_root_segment PRIVATE hmm)
