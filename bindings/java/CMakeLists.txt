# The JNI library, in the folder whose content goes into the jar.
if(NOT ANDROID)
  # The build machine's headers serve every target: their types depend only on the compiler.
  find_program(HMM_JAVAC javac HINTS ENV JAVA_HOME PATH_SUFFIXES bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(REAL_PATH ${HMM_JAVAC} javac)
  cmake_path(SET jni_headers NORMALIZE ${javac}/../../include)
  find_path(HMM_JNI_PLATFORM_HEADERS jni_md.h HINTS ${jni_headers} PATH_SUFFIXES linux win32 darwin
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  list(APPEND jni_headers ${HMM_JNI_PLATFORM_HEADERS})
endif()

string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
string(REPLACE amd64 x86_64 platform ${platform})

file(GLOB jni_sources CONFIGURE_DEPENDS jni/*.cpp)
add_library(hmm_jni SHARED ${jni_sources})
target_include_directories(hmm_jni SYSTEM PRIVATE ${jni_headers})
target_include_directories(hmm_jni PRIVATE ${PROJECT_SOURCE_DIR}/src) # for base/ alone
target_link_libraries(hmm_jni PRIVATE hmm_static)
hmm_export_only(hmm_jni "Java_org_libhmm_*" JNI_OnLoad JNI_OnUnload)
set_target_properties(hmm_jni PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/natives/${platform}
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/natives/${platform})
if(WIN32)
  set_target_properties(hmm_jni PROPERTIES PREFIX "")
  # Linux's jni_md.h would declare JNI_OnLoad without the mark.
  target_compile_definitions(hmm_jni PRIVATE "JNIEXPORT=__declspec(dllexport)")
endif()
