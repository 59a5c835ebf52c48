include(CMakePackageConfigHelpers)

set(purview_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/purview)

install(TARGETS purview EXPORT purview-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/purview TYPE INCLUDE)
install(EXPORT purview-targets NAMESPACE purview:: DESTINATION ${purview_package_dir})

write_basic_package_version_file(purview-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/purview-config.cmake ${PROJECT_BINARY_DIR}/purview-config-version.cmake
  DESTINATION ${purview_package_dir})
