# Fails unless PROGRAM succeeds, and what it prints matches the regular expression OUTPUT. CTest's own
# PASS_REGULAR_EXPRESSION would ignore the exit status.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed ERROR_VARIABLE printed RESULT_VARIABLE status)
if(NOT status EQUAL 0 OR NOT printed MATCHES "${OUTPUT}")
  message(FATAL_ERROR "${PROGRAM} ended with ${status}, and printed:\n${printed}")
endif()
