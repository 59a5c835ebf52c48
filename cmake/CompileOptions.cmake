# The flags of every target in this project. They are private, so none reaches a consumer.
function(purview_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # A fused multiply-add rounds once where the contract rounds twice. A game may have turned exceptions off for all.
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /EHsc /GR /bigobj)
    # clang-cl fuses under /fp:precise, and so does MSVC before 2022.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC" AND MSVC_VERSION LESS 1930)
      message(FATAL_ERROR "Purview needs Visual Studio 2022 or later")
    endif()
  else()
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fexceptions -frtti)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  endif()
  # GCC would spend a tenth of its time on collecting its own garbage.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
  # Inside a project that names no build type, and no level of its own.
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} PRIVATE -O3)
    target_compile_definitions(${target} PRIVATE NDEBUG)
  endif()
  if(PURVIEW_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
  endif()
endfunction()
