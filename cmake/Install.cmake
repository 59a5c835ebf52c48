include(CMakePackageConfigHelpers)

set(purview_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/purview)

install(TARGETS purview EXPORT purview-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/purview TYPE INCLUDE PATTERN zones EXCLUDE)
install(EXPORT purview-targets NAMESPACE purview:: DESTINATION ${purview_package_dir})

write_basic_package_version_file(purview-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/purview-config.cmake ${PROJECT_BINARY_DIR}/purview-config-version.cmake
  DESTINATION ${purview_package_dir})

# Its paths are relative to the file itself, so that an install can be moved, and an archive unpacked anywhere.
function(purview_install_pkg_config name library requires)
  file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" pc_prefix ${pc_prefix})
  file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/library.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

purview_install_pkg_config(purview purview "tbb libhwy")
if(TARGET purview_c)
  purview_install_pkg_config(purview-c purview_c "")
endif()

# In a file of its own, so that the package needs NATS only for this target.
if(TARGET purview_zones)
  install(TARGETS purview_zones EXPORT purview-zones-targets)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/purview/zones DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/purview)
  install(EXPORT purview-zones-targets NAMESPACE purview:: DESTINATION ${purview_package_dir})
  install(FILES ${PROJECT_SOURCE_DIR}/cmake/Nats.cmake DESTINATION ${purview_package_dir})
  purview_install_pkg_config(purview-zones purview_zones "purview libnats")
endif()
