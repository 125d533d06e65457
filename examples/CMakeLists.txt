# Builds the example against an installed Fontogen: cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.18)
project(fontogen_example LANGUAGES C)
find_package(fontogen REQUIRED)

add_executable(generate generate.c)
target_link_libraries(generate PRIVATE fontogen::fontogen)

add_executable(generate_static generate.c)
target_link_libraries(generate_static PRIVATE fontogen::static)
