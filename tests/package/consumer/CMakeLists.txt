# A user's project, which knows Purview only as an installed package, or with PURVIEW_URL as a git repository.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(PURVIEW_URL)
  include(FetchContent)
  FetchContent_Declare(purview GIT_REPOSITORY ${PURVIEW_URL} GIT_TAG main)
  FetchContent_MakeAvailable(purview)
else()
  find_package(purview 0.2 REQUIRED)
endif()

add_executable(quickstart ${EXAMPLE})
target_link_libraries(quickstart PRIVATE purview::purview)

if(WITH_C)
  enable_language(C)
  add_executable(from_c from_c.c)
  target_link_libraries(from_c PRIVATE purview::c)
endif()
