# Reads the declarations of purview.h, so that tests keep up with it unasked.

# Each entry is "name(parameters)", on one line.
function(purview_c_declarations header result)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nPURVIEW_API [^;]*" declarations "${text}")
  list(TRANSFORM declarations REPLACE "[ \n]+" " ")
  list(TRANSFORM declarations REPLACE "^[^(]* (purview_[a-z0-9_]+\\()" "\\1")
  set(${result} "${declarations}" PARENT_SCOPE)
endfunction()

# A line of C for each call that takes an engine, which passes NULL for it and something harmless for the rest.
function(purview_null_engine_calls header result)
  purview_c_declarations(${header} calls)
  list(FILTER calls INCLUDE REGEX "\\( ?(const )?purview_engine\\* engine")
  list(FILTER calls EXCLUDE REGEX "^purview_destroy")
  list(TRANSFORM calls REPLACE "[^(,]*purview_engine\\* engine" "NULL")
  list(TRANSFORM calls REPLACE ", [^,)]*\\*[^,)]*" ",blank()")
  list(TRANSFORM calls REPLACE ", purview_vec3 [^,)]*" ",origin")
  list(TRANSFORM calls REPLACE ", [^,)]*" ",0")
  list(TRANSFORM calls REPLACE "(.+)" "WITHOUT_ENGINE(\\1)")
  list(JOIN calls "\n" lines)
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()
