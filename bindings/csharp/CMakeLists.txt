# The C++ side of scripts/test-csharp, which builds it. The C# projects are built by `dotnet`.
add_executable(seeded_game EXCLUDE_FROM_ALL Tests/seeded_game.cpp ${PROJECT_SOURCE_DIR}/bench/scene/digest.cpp)
purview_compile_options(seeded_game)
target_link_libraries(seeded_game PRIVATE purview::purview)
