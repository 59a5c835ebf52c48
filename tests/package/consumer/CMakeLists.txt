# A user's project, which knows Purview only as an installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

find_package(purview REQUIRED)

add_executable(quickstart ${EXAMPLE})
target_link_libraries(quickstart PRIVATE purview::purview)
