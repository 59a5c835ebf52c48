# Fails unless the dynamic symbols of BINARY are exactly the functions of HEADER.
# SIDE is "defined" for all that a library exports, or "undefined" for what a program calls in Purview.
include(${CMAKE_CURRENT_LIST_DIR}/header.cmake)
purview_c_declarations(${HEADER} declared)
list(TRANSFORM declared REPLACE "\\(.*" "")

execute_process(COMMAND ${NM} --dynamic --${SIDE}-only --format=posix ${BINARY}
  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" found "${listing}")
list(TRANSFORM found REPLACE " .*" "")
if(SIDE STREQUAL "undefined")
  list(FILTER found INCLUDE REGEX "^purview_")
endif()

set(missing ${declared})
set(extra ${found})
list(REMOVE_ITEM missing ${found})
list(REMOVE_ITEM extra ${declared})
if(missing OR extra OR NOT declared)
  message(FATAL_ERROR "Of the header's functions, ${BINARY} lacks: ${missing}\nBeyond them, it has: ${extra}")
endif()
