# Fails unless LIBRARY looks for its dependencies in its own folder, and not in the working directory.
# PROGRAM links it. SCRATCH gets a file that cannot be loaded under the name of each dependency.
file(REMOVE_RECURSE ${SCRATCH})
file(STRINGS ${LIBRARY} dependencies REGEX "^lib(tbb|hwy)[a-z_]*\\.so[.0-9]*$")
if(NOT dependencies)
  message("It has no shared dependencies")
  return()
endif()
foreach(name IN LISTS dependencies)
  file(WRITE ${SCRATCH}/${name} "not a library")
endforeach()

execute_process(COMMAND ${PROGRAM} WORKING_DIRECTORY ${SCRATCH} COMMAND_ERROR_IS_FATAL ANY)

file(COPY_FILE ${LIBRARY} ${SCRATCH}/copy.so)
execute_process(COMMAND ${CMAKE_COMMAND} -E env LD_PRELOAD=${SCRATCH}/copy.so ${PROGRAM} ERROR_VARIABLE complaint)
string(FIND "${complaint}" "${SCRATCH}/lib" place)
if(place EQUAL -1)
  message(FATAL_ERROR "A copy of ${LIBRARY} did not look beside itself: ${complaint}")
endif()
