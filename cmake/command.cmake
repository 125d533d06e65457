# Installing the command, with its manual and completions, and packing everything as a .deb.
file(RELATIVE_PATH LIBRARIES_FROM_COMMAND ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(fontogen_command PROPERTIES INSTALL_RPATH "$ORIGIN/${LIBRARIES_FROM_COMMAND}")
install(TARGETS fontogen_command)

# Writes the file `name` from the command's help, with packaging/KIND.awk.
function(install_from_help kind name folder)
    set(scripts ${PROJECT_SOURCE_DIR}/packaging/read_help.awk ${PROJECT_SOURCE_DIR}/packaging/${kind}.awk)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    list(JOIN scripts ";-f;" script_options)
    add_custom_command(OUTPUT help/${name} DEPENDS fontogen_command ${scripts} VERBATIM
        COMMAND awk -v "fontogen=${emulator} ./$<TARGET_FILE_NAME:fontogen_command>"
                -f ${script_options} /dev/null > help/${name})
    add_custom_target(fontogen_${kind} ALL DEPENDS help/${name})
    install(FILES ${PROJECT_BINARY_DIR}/help/${name} DESTINATION ${folder})
endfunction()

if(CMAKE_CROSSCOMPILING_EMULATOR OR NOT CMAKE_CROSSCOMPILING)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/help)
    install_from_help(man fontogen.1 ${CMAKE_INSTALL_MANDIR}/man1)
    install_from_help(bash fontogen.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install_from_help(zsh _fontogen ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
    install_from_help(fish fontogen.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

file(GLOB FONTFORGE_PLUGIN plugins/fontforge/*.py)
install(FILES ${FONTFORGE_PLUGIN} DESTINATION ${CMAKE_INSTALL_DATADIR}/fontforge/python)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Fontogen authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "describe a font in words, get a font file")
set(CPACK_PACKAGE_DESCRIPTION "A command and a C library that make fonts offline, on a CPU.")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian_layout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION fonts)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
