# An outside project that finds the installed library.
cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(rushlight REQUIRED IMPORTED_TARGET rushlight)

add_executable(game game.c)
target_link_libraries(game PRIVATE PkgConfig::rushlight)
