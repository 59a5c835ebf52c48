# ICU's common library, static, for MinGW. ICU's own build can cross-compile only after a whole native build.
# SOURCE is its folder `source`, and DATA a package of its data.
cmake_minimum_required(VERSION 3.21)
project(icu LANGUAGES CXX ASM)

cmake_path(GET DATA STEM data_name)
string(REGEX REPLACE "l$" "_dat" symbol ${data_name})
file(CONFIGURE OUTPUT data.s @ONLY
  CONTENT ".section .rdata\n.balign 16\n.globl @symbol@\n@symbol@:\n.incbin \"@DATA@\"\n")

file(GLOB sources ${SOURCE}/common/*.cpp)
add_library(icuuc STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/data.s)
target_include_directories(icuuc PRIVATE ${SOURCE}/common)
# The command only converts and normalizes text, and all the data for that is linked in.
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION U_STATIC_IMPLEMENTATION UCONFIG_NO_FILE_IO
  UCONFIG_NO_BREAK_ITERATION UCONFIG_NO_COLLATION UCONFIG_NO_FORMATTING UCONFIG_NO_IDNA UCONFIG_NO_SERVICE)

install(TARGETS icuuc)
install(DIRECTORY ${SOURCE}/common/unicode DESTINATION include)
