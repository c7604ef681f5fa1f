# Fetches the libraries at the versions in versions.txt, and builds just the files that Eddy uses.
include(FetchContent)

# Sets NAME_SOURCE_DIR. Where FETCHCONTENT_SOURCE_DIR_NAME is given, nothing is downloaded.
macro(eddy_fetch name)
  file(STRINGS ${PROJECT_SOURCE_DIR}/build-scripts/versions.txt line REGEX "^${name} ")
  separate_arguments(line)
  list(FILTER line EXCLUDE REGEX "^$")
  list(GET line 3 repository)
  list(GET line 4 tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository} GIT_TAG ${tag} GIT_SHALLOW ON
                       SOURCE_SUBDIR do-not-configure)
  FetchContent_MakeAvailable(${name})
endmacro()

function(eddy_library name root)
  cmake_parse_arguments(arg "" "" "SOURCES;INCLUDES;DEFINES" ${ARGN})
  list(TRANSFORM arg_SOURCES PREPEND ${root}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${root}/)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDES})
  target_compile_definitions(${name} PUBLIC ${arg_DEFINES})
  target_compile_options(${name} PRIVATE -w)
endfunction()

eddy_fetch(json)
add_library(json INTERFACE)
target_include_directories(json SYSTEM INTERFACE ${json_SOURCE_DIR}/include)

eddy_fetch(muparser)
eddy_library(muparser ${muparser_SOURCE_DIR}/src INCLUDES ../include DEFINES MUPARSER_STATIC
             SOURCES muParser.cpp muParserBase.cpp muParserBytecode.cpp muParserCallback.cpp muParserError.cpp
                     muParserTokenReader.cpp)
set_target_properties(muparser PROPERTIES UNITY_BUILD ON)
target_compile_options(muparser PRIVATE $<$<BOOL:${EMSCRIPTEN}>:-Os>)

eddy_fetch(zlib)
eddy_library(zlib ${zlib_SOURCE_DIR} INCLUDES . DEFINES NO_GZIP
             SOURCES adler32.c compress.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)

eddy_fetch(tomcrypt)
eddy_library(base64 ${tomcrypt_SOURCE_DIR}/src INCLUDES headers DEFINES LTC_NOTHING LTC_BASE64_URL ARGTYPE=4
             SOURCES misc/base64/base64_encode.c misc/base64/base64_decode.c)

eddy_fetch(googletest)
eddy_library(gtest ${googletest_SOURCE_DIR}/googletest INCLUDES include . SOURCES src/gtest-all.cc src/gtest_main.cc)

if(EMSCRIPTEN)
  eddy_fetch(imgui)
  eddy_library(imgui ${imgui_SOURCE_DIR} INCLUDES . backends
               DEFINES IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS
                       IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_DEFINE_MATH_OPERATORS=
               SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_sdl2.cpp
                       backends/imgui_impl_opengl3.cpp)
  # See src/app/gl_queries.cpp.
  target_compile_definitions(imgui PRIVATE glGetIntegerv=answerImGuiAtOnce)
  target_compile_options(imgui PUBLIC --use-port=sdl2)
  target_link_options(imgui PUBLIC --use-port=sdl2)
endif()

# The site's licences.txt is made from this list.
if(EMSCRIPTEN)
  file(WRITE ${PROJECT_BINARY_DIR}/licences.txt "Dear ImGui=${imgui_SOURCE_DIR}/LICENSE.txt
Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE
Inter=node_modules/inter-ui/LICENSE.txt
JSON for Modern C++=${json_SOURCE_DIR}/LICENSE.MIT
libc++=${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT
LibTomCrypt=${tomcrypt_SOURCE_DIR}/LICENSE
muparser=${muparser_SOURCE_DIR}/LICENSE
musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT
SDL=${EMSCRIPTEN_SYSROOT}/include/SDL2/SDL_copying.h
zlib=${zlib_SOURCE_DIR}/LICENSE
")
endif()
