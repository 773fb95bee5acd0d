include(CMakePackageConfigHelpers)

# `cmake --install --component core` leaves the bindings out.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME core)

install(TARGETS hmm EXPORT hmm-targets)
install(TARGETS hmm_static)
install(FILES include/hmm/hmm.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hmm)
install(FILES LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY models/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/hmm)
if(HMM_EMBED_MODELS)
  # The trained models that are not in the library, and the notices of all.
  file(GLOB model_files CONFIGURE_DEPENDS models/*.hmm models/*.txt)
  list(FILTER model_files EXCLUDE REGEX "/zh-(segmenter|tagger)\\.hmm$")
  install(FILES ${model_files} DESTINATION ${CMAKE_INSTALL_DATADIR}/hmm)
endif()

if(HMM_BUILD_PROGRAM)
  file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(hmm_program PROPERTIES INSTALL_RPATH "$ORIGIN/${library_folder}")
  install(TARGETS hmm_program)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hmm)
install(EXPORT hmm-targets NAMESPACE hmm:: FILE hmm-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(hmm-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/hmm-config-version.cmake DESTINATION ${package_folder})

# The paths are relative to the .pc file, so an installed tree can be moved.
function(install_pkg_config name requires libs)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH includes ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/hmm.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install_pkg_config(hmm "" "-L\${libdir} -lhmm")
install_pkg_config(hmm-static "${hmm_static_requires}"
  "\${libdir}/libhmm.a ${hmm_static_runtime} -lm -pthread")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME bindings)
