# The same program as the Makefile here builds.
cmake_minimum_required(VERSION 3.20)
project(forks C)

find_package(wyl 0.1 REQUIRED)
wyl_add_header(tactics HEADER knight_fork.h CONCEPTS knight_fork.wyl)

add_executable(forks forks.c)
target_link_libraries(forks PRIVATE tactics)
