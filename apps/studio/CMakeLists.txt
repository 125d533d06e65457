# The studio's server, with the files of page/ built in.
pkg_check_modules(STUDIO REQUIRED IMPORTED_TARGET libcrypto libzip)
find_library(CIVETWEB civetweb REQUIRED)
find_package(Threads REQUIRED)

file(GLOB PAGE CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(OUTPUT page.c
    COMMAND ${CMAKE_COMMAND} "-DFILES=${PAGE}" -DOUTPUT=page.c -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${PAGE} embed.cmake VERBATIM)

file(GLOB STUDIO_SOURCES CONFIGURE_DEPENDS *.c)
add_library(fontogen_studio STATIC ${STUDIO_SOURCES} page.c)
target_include_directories(fontogen_studio PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fontogen_studio PUBLIC fontogen
                      PRIVATE PkgConfig::STUDIO ${CIVETWEB} Threads::Threads)
