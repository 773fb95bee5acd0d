# The part of ICU that libhmm uses. A call to any other part fails to link, and its file is then
# added to a list here.
hmm_unpack("ICU 72.1" a2d2d38217092a7ed56635e34467f92f976b370e20182ad325edea6681a71d68
  icu/source/common icu/source/data/in/icudt72l.dat icu/LICENSE)
set(icu ${PROJECT_BINARY_DIR}/sources/icu/source)
find_program(ICUPKG icupkg NO_CMAKE_FIND_ROOT_PATH REQUIRED)

add_library(hmm_icu_headers INTERFACE)
target_include_directories(hmm_icu_headers SYSTEM INTERFACE ${icu}/common)
# The suffix keeps our symbols apart from those of a host's own ICU. Without file access, ICU cannot
# be led to other data by ICU_DATA.
target_compile_definitions(hmm_icu_headers INTERFACE
  U_STATIC_IMPLEMENTATION U_HAVE_LIB_SUFFIX=1 U_LIB_SUFFIX_C_NAME=_hmm
  UCONFIG_NO_FILE_IO=1 U_ENABLE_DYLOAD=0 U_CHARSET_IS_UTF8=1
  UCONFIG_NO_BREAK_ITERATION=1 UCONFIG_NO_FORMATTING=1)

function(hmm_icu_code target)
  list(TRANSFORM ARGN REPLACE ".+" "${icu}/common/\\0.cpp")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${target} PUBLIC hmm_icu_headers)
  target_compile_definitions(${target} PRIVATE U_COMMON_IMPLEMENTATION)
  target_compile_options(${target} PRIVATE -w -O2)
endfunction()

# Cuts ICU's data down to the items that match the patterns.
function(hmm_icu_data target)
  set(folder ${PROJECT_BINARY_DIR}/${target})
  set(package ${folder}/icudt72l.dat)
  list(JOIN ARGN "\n" patterns)
  file(CONFIGURE OUTPUT ${folder}/patterns.txt CONTENT "${patterns}\n")
  add_custom_command(OUTPUT ${package} DEPENDS ${folder}/patterns.txt
    COMMAND ${CMAKE_COMMAND} -DICUPKG=${ICUPKG} -DWHOLE=${icu}/data/in/icudt72l.dat
      -DFOLDER=${folder} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/trim_icu_data.cmake VERBATIM)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/icu_data.c.in ${folder}/icu_data.c @ONLY)
  set_source_files_properties(${folder}/icu_data.c PROPERTIES OBJECT_DEPENDS ${package})
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${folder}/icu_data.c)
endfunction()

hmm_icu_code(hmm_icu
  appendable bmpset bytesinkutil bytestream charstr cmemory cstring edits emojiprops
  loadednormalizer2impl normalizer2 normalizer2impl patternprops putil stringpiece uarrsort
  ubidi_props ucase uchar ucharstrie ucharstrieiterator ucln_cmn ucmndata ucptrie udata udatamem
  udataswp uhash uinvchar umapfile umath umutablecptrie umutex unifilt unifunct uniset unisetspan
  unistr unistr_case uobject uprops ustrcase ustring ustrtrns utf_impl util utrace utrie2 utrie_swap
  utypes uvector uvectr32)
if(WIN32)
  # The linker wants every symbol, even in code that it drops. These two lead to all of ICU's locales.
  file(CONFIGURE OUTPUT icu_unreached.c CONTENT [[
#include <stdlib.h>
void uprv_detectWindowsTimeZone(void) { abort(); }
void uloc_canonicalize_72_hmm(void) { abort(); }
]])
  target_sources(hmm_icu PRIVATE ${PROJECT_BINARY_DIR}/icu_unreached.c)
endif()
hmm_icu_data(hmm_icu_data nfkc_cf.nrm uemoji.icu)

hmm_icu_code(hmm_icu_converters
  ucnv ucnv2022 ucnv_bld ucnv_cb ucnv_cnv ucnv_ct ucnv_err ucnv_ext ucnv_io ucnv_lmb ucnv_u16
  ucnv_u32 ucnv_u7 ucnv_u8 ucnvbocu ucnvhz ucnvisci ucnvlat1 ucnvmbcs ucnvscsu uenum ustr_cnv
  ustrfmt)
hmm_icu_data(hmm_icu_program_data nfkc_cf.nrm uemoji.icu cnvalias.icu *.cnv)
