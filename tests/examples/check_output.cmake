# Runs PROGRAM, and checks that what it prints is a whole code block of the manual's PAGE.
# With PICTURE, it also has the program draw into DRAWN, and checks that the two are the same.
execute_process(COMMAND ${PROGRAM} ${DRAWN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
file(READ ${PAGE} page)
string(FIND "${page}" "```text\n${output}```" found)
if(found EQUAL -1)
  message(FATAL_ERROR "${PAGE} does not show this output:\n${output}")
endif()
if(PICTURE)
  execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files --ignore-eol ${DRAWN} ${PICTURE} RESULT_VARIABLE differs)
  if(differs)
    message(FATAL_ERROR "${DRAWN} differs from ${PICTURE}")
  endif()
endif()
