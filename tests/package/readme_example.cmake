# Fails unless the README holds the example, whole, as a cpp block.
file(READ ${README} readme)
file(READ ${EXAMPLE} example)
string(FIND "${readme}" "```cpp\n${example}```" place)
if(place EQUAL -1)
  message(FATAL_ERROR "No cpp block in ${README} equals ${EXAMPLE}")
endif()
