set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Unset fields of an options struct mean their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-restrict) # g++ 12 sees overlaps in std::string that are not there.
endif()
# Only a kernel that asks for a fused multiply-add gets one, so plain code agrees across processors.
add_compile_options(-ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC does not align Windows' stack for the AVX registers that it spills there.
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
if(HMM_WERROR)
  add_compile_options(-Werror)
endif()
if(HMM_SANITIZE)
  add_compile_options(-fsanitize=${HMM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${HMM_SANITIZE})
endif()

# Hides all of a shared library but the symbols that match the patterns, such as "hmm_*".
function(hmm_export_only target)
  target_link_options(${target} PRIVATE LINKER:--gc-sections)
  if(WIN32)
    return() # A DLL exports only what is marked, or listed in its .def file.
  endif()
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${ARGN}; local: *; };\n")
  target_link_options(${target} PRIVATE LINKER:--version-script=${script})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()
