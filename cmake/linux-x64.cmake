# Builds for x86-64 Linux with glibc 2.28, with the compiler and dependencies that scripts/build-native prepares.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
cmake_path(SET purview_platform NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/standalone/linux-x64)
set(CMAKE_C_COMPILER ${purview_platform}/compiler/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${purview_platform}/compiler/bin/x86_64-conda-linux-gnu-g++)

set(CMAKE_FIND_ROOT_PATH ${purview_platform}/root)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
