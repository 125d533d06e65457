# Run by CPack on the staged files: Debian keeps three of them under other names.
set(share ${CPACK_TEMPORARY_INSTALL_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
execute_process(COMMAND gzip -9n ${share}/man/man1/fontogen.1)
file(CREATE_LINK LICENSE ${share}/doc/fontogen/copyright SYMBOLIC)
