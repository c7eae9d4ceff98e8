# find_package(wyl) gives:
#
#   wyl_add_header(TARGET HEADER NAME.h CONCEPTS CONCEPT... [PREFIX P] [SMALL] [NO_PARSER])
#
# It makes an interface library, and whatever links to that can include the header. The header is
# written again when wyl changes, or any .wyl file that it was made from, directly or through `use`.
# The paths of .wyl files start from the current source folder.

if(CMAKE_VERSION VERSION_LESS 3.20)
    message(FATAL_ERROR "wyl's depfiles need CMake 3.20 or later")
endif()

find_program(WYL_EXECUTABLE wyl HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)

function(wyl_add_header target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SMALL;NO_PARSER" "HEADER;PREFIX" CONCEPTS)
    if(NOT arg_HEADER OR NOT arg_CONCEPTS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: wyl_add_header(TARGET HEADER NAME.h CONCEPTS CONCEPT... [PREFIX P] [SMALL] [NO_PARSER])")
    endif()

    set(words)
    foreach(concept IN LISTS arg_CONCEPTS)
        if(concept MATCHES "\\.wyl(:|$)")
            cmake_path(ABSOLUTE_PATH concept)
        endif()
        list(APPEND words "${concept}")
    endforeach()
    if(arg_PREFIX)
        list(APPEND words --prefix "${arg_PREFIX}")
    endif()
    if(arg_SMALL)
        list(APPEND words --small)
    endif()
    if(arg_NO_PARSER)
        list(APPEND words --no-parser)
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_include")
    set(header "${folder}/${arg_HEADER}")
    cmake_path(GET header PARENT_PATH parent)
    add_custom_command(
        OUTPUT "${header}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${parent}"
        COMMAND "${WYL_EXECUTABLE}" compile ${words} -o "${header}" --depfile "${header}.d"
        DEPENDS "${WYL_EXECUTABLE}"
        DEPFILE "${header}.d"
        VERBATIM)
    add_library(${target} INTERFACE "${header}")
    target_include_directories(${target} INTERFACE "${folder}")
endfunction()
