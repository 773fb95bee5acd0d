# libhmm.so and libhmm.a, from one set of objects.
file(GLOB base_sources CONFIGURE_DEPENDS src/base/*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(base|cli)/[^/]*$")

add_library(hmm_base OBJECT ${base_sources})
add_library(hmm_objects OBJECT ${sources})
foreach(objects IN ITEMS hmm_base hmm_objects)
  target_include_directories(${objects} PRIVATE include src)
  target_link_libraries(${objects} PRIVATE hmm_header_dependencies ${hmm_linked_dependencies})
endforeach()
set(objects $<TARGET_OBJECTS:hmm_base> $<TARGET_OBJECTS:hmm_objects>)

foreach(kind IN ITEMS segmenter tagger)
  file(GLOB model_file CONFIGURE_DEPENDS models/zh-${kind}.hmm)
  if(HMM_EMBED_MODELS AND model_file)
    string(TOUPPER HMM_${kind}_FILE macro)
    set_property(SOURCE src/format/embedded_models.cpp APPEND
      PROPERTY COMPILE_DEFINITIONS ${macro}="${model_file}")
    set_property(SOURCE src/format/embedded_models.cpp APPEND PROPERTY OBJECT_DEPENDS ${model_file})
  endif()
endforeach()

add_library(hmm SHARED ${objects})
set_target_properties(hmm PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
hmm_export_only(hmm "hmm_*")
if(WIN32)
  # Marks in the objects would be exported too by each DLL that links libhmm.a.
  file(STRINGS include/hmm/hmm.h declarations REGEX "^HMM_API ")
  string(REGEX MATCHALL "hmm_[a-z0-9_]+\\(" functions "${declarations}")
  string(REGEX REPLACE "\\(;?" "\n" functions "${functions}")
  file(CONFIGURE OUTPUT hmm.def CONTENT "EXPORTS\n${functions}")
  target_sources(hmm PRIVATE ${PROJECT_BINARY_DIR}/hmm.def)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/hmm/hmm.h)
endif()

add_library(hmm_static STATIC ${objects})
set_target_properties(hmm_static PROPERTIES OUTPUT_NAME hmm)

foreach(library IN ITEMS hmm hmm_static)
  add_library(hmm::${library} ALIAS ${library})
  target_link_libraries(${library} PRIVATE ${hmm_linked_dependencies})
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
