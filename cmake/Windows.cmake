# What every target of this project needs on Windows. None of it reaches a consumer.

# C# and other hosts ask for purview_c.dll, whichever compiler made it.
set(CMAKE_SHARED_LIBRARY_PREFIX "")
# oneTBB and ENet include <windows.h>.
add_compile_definitions(NOMINMAX)

if(MSVC)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  # The sources are UTF-8, and a unity build has more sections than a plain object file can hold.
  add_compile_options(/utf-8 /bigobj)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Windows aligns the stack to 16 bytes, yet GCC may spill an AVX register there with a move that needs 32.
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
endif()

# The macros of <windows.h>, such as `near`, must not reach the files that follow this one in a unity build.
set_source_files_properties(${PROJECT_SOURCE_DIR}/record/files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
