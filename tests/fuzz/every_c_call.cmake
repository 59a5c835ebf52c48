# Fails unless the fuzz target for C names every function of HEADER that takes an argument.
include(${CMAKE_CURRENT_LIST_DIR}/../c/header.cmake)
purview_c_declarations(${HEADER} calls)
list(FILTER calls EXCLUDE REGEX "\\(void\\)")
list(TRANSFORM calls REPLACE "\\(.*" "")

file(READ ${CMAKE_CURRENT_LIST_DIR}/c_calls.cpp made)
file(READ ${CMAKE_CURRENT_LIST_DIR}/c_results.cpp checked)
string(REGEX MATCHALL "purview_[a-z0-9_]+" named "${made}${checked}")
set(missing ${calls})
list(REMOVE_ITEM missing ${named})
if(missing OR NOT calls)
  message(FATAL_ERROR "c_calls.cpp leaves out: ${missing}")
endif()
