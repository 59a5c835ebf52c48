# Holds the manual to the headers, the tree and the command.
find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME "docs/the API reference is current"
    COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/scripts/api_reference.py --check)
  add_test(NAME "docs/the C# declarations are current"
    COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/scripts/csharp_declarations.py --check)
  add_test(NAME "docs/every link, path, command and flag exists"
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py $<TARGET_FILE:purview_cli>)
else()
  message(WARNING "Without Python 3.10, the manual is not tested")
endif()
