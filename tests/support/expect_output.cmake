# Fails unless PROGRAM ends with STATUS, by default 0, and what it prints matches the regular expression OUTPUT. CTest's
# own PASS_REGULAR_EXPRESSION would ignore the exit status.
if(NOT DEFINED STATUS)
  set(STATUS 0)
endif()
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed ERROR_VARIABLE printed RESULT_VARIABLE status)
if(NOT status EQUAL STATUS OR NOT printed MATCHES "${OUTPUT}")
  message(FATAL_ERROR "${PROGRAM} ended with ${status}, and printed:\n${printed}")
endif()
