# Links the compiler's runtime into the shared library and the command, as their dependencies are static already.
set_target_properties(purview_c PROPERTIES INSTALL_RPATH "" INSTALL_RPATH_USE_LINK_PATH OFF)
# It ships as one file, so its SONAME is that file's name.
set_property(TARGET purview_c PROPERTY SOVERSION)
target_link_options(purview_c PRIVATE -s LINKER:--gc-sections)

if(NOT WIN32)
  target_link_options(purview_c PRIVATE -static-libgcc -static-libstdc++ LINKER:-z,defs LINKER:-z,nodelete)
  # GCC refers to this weakly, which would leave it to the host.
  target_link_options(purview_c PRIVATE LINKER:--undefined=__cxa_pure_virtual)
  return()
endif()

target_link_options(purview_c PRIVATE -static LINKER:--no-insert-timestamp)
add_link_options(-static -s)
add_compile_definitions(U_STATIC_IMPLEMENTATION)
set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
set(ZLIB_USE_STATIC_LIBS ON)

# A static oneTBB takes its locks as the process ends. In a DLL that is after Windows has killed the workers, perhaps
# with a lock held. These two files, built as for oneTBB's own DLL, bring the `DllMain` that avoids it.
set(tbb_sources ${PROJECT_SOURCE_DIR}/build/standalone/sources/libtbb-dev/src/tbb)
add_library(tbb_in_a_dll OBJECT ${tbb_sources}/governor.cpp ${tbb_sources}/main.cpp)
set_target_properties(tbb_in_a_dll PROPERTIES CXX_STANDARD 11 UNITY_BUILD OFF)
target_compile_definitions(tbb_in_a_dll PRIVATE __TBB_BUILD dllexport=)
target_compile_options(tbb_in_a_dll PRIVATE -flifetime-dse=1 -mrtm -mwaitpkg)
target_link_libraries(tbb_in_a_dll PRIVATE TBB::tbb)
target_link_libraries(purview_c PRIVATE tbb_in_a_dll)
