hmm_unpack("Highway 1.2.0" 7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343
  highway-1.2.0/hwy highway-1.2.0/LICENSE-BSD3)
set(highway ${PROJECT_BINARY_DIR}/sources/highway-1.2.0)

add_library(hmm_highway OBJECT ${highway}/hwy/abort.cc ${highway}/hwy/targets.cc)
target_include_directories(hmm_highway SYSTEM PUBLIC ${highway})
target_compile_definitions(hmm_highway PUBLIC HWY_STATIC_DEFINE)
target_compile_options(hmm_highway PRIVATE -w)
