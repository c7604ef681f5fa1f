# The WebAssembly programs: the core for Node, and the page with or without threads.

add_custom_target(programs)

# eddy_bindings(FOLDER [LIBRARIES...]) makes src/FOLDER and the bridge the objects eddy_FOLDER.
function(eddy_bindings folder)
  file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.cpp src/bridge/*.cpp)
  add_library(eddy_${folder} OBJECT ${sources})
  set_target_properties(eddy_${folder} PROPERTIES UNITY_BUILD ${EDDY_UNITY})
  target_compile_options(eddy_${folder} PRIVATE ${EDDY_WARNINGS})
  target_link_libraries(eddy_${folder} PUBLIC ${ARGN})
endfunction()

function(eddy_program name folder)
  add_executable(${name})
  add_dependencies(programs ${name})
  target_link_libraries(${name} PRIVATE eddy_${folder})
  target_link_options(${name} PRIVATE -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
                      --profiling-funcs)
endfunction()

# Workers start with the module, as many as its loader asks for.
set(threads -pthread -sPTHREAD_POOL_SIZE=Module.workers -sEXPORTED_RUNTIME_METHODS=PThread)

eddy_bindings(node eddy_check)
eddy_program(eddy-core node)
# Shrinking this one would take minutes, and gain no speed.
target_link_options(eddy-core PRIVATE ${threads} -O1 -sENVIRONMENT=node -sMAXIMUM_MEMORY=4GB)

eddy_layer(gl core)
eddy_layer(render gl session)
eddy_layer(gpu gl engines/stam)
eddy_layer(ui render gpu)

# Every link downloads the shaders, so they go in without their comments and indents.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader ${shaders})
  file(READ ${shader} source)
  string(REGEX REPLACE " *//[^\n]*" "" source "${source}")
  string(REGEX REPLACE "\n +" "\n" source "${source}")
  cmake_path(GET shader FILENAME name)
  file(CONFIGURE OUTPUT generated/shaders/${name} CONTENT "${source}" @ONLY)
  list(APPEND bare_shaders ${PROJECT_BINARY_DIR}/generated/shaders/${name})
endforeach()
eddy_embed(eddy_gl shader_files shaderFiles ${bare_shaders})

set(embedded ${PROJECT_BINARY_DIR}/generated/embedded)
set(fonts ${embedded}/regular.ttf ${embedded}/semibold.ttf ${embedded}/icons.ttf)
add_custom_command(OUTPUT ${fonts} ${embedded}/icons.hpp DEPENDS build-scripts/fonts.mjs
                   COMMAND ${EDDY_NODE} ${PROJECT_SOURCE_DIR}/build-scripts/fonts.mjs ${embedded})
add_custom_target(generated-headers DEPENDS ${embedded}/icons.hpp)
add_dependencies(eddy_ui generated-headers)
eddy_embed(eddy_ui font_files fontFiles ${fonts})
target_sources(eddy_ui PRIVATE ${embedded}/icons.hpp)
target_link_libraries(eddy_ui PUBLIC imgui)

eddy_bindings(app eddy_ui eddy_check)

set(joiner ${PROJECT_SOURCE_DIR}/web/start/later_part.js)
set(fiber ${PROJECT_SOURCE_DIR}/web/start/fiber.js)
set(splitter ${PROJECT_SOURCE_DIR}/build-scripts/split_program.mjs)
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
                OUTPUT_STRIP_TRAILING_WHITESPACE)

foreach(page eddy-threads eddy-single)
  eddy_program(${page} app)
  # The page with threads is handed its heap, by web/start/heap.ts.
  target_link_options(${page} PRIVATE -sENVIRONMENT=web,worker -sMAXIMUM_MEMORY=1GB -sMIN_WEBGL_VERSION=2
                      -sMAX_WEBGL_VERSION=2 --pre-js=${joiner} --js-library=${fiber})

  # src/app/left_out.cpp stands in for these.
  foreach(symbol _ZNSt3__220__d2fixed_buffered_nEPcS0_dj _ZNSt3__218__d2exp_buffered_nEPcS0_dj SDL_CalculateBlit
                 SDL_ConvertSurfaceFormat SDL_RLESurface SDL_UnRLESurface eglGetProcAddress)
    target_link_options(${page} PRIVATE LINKER:--wrap=${symbol})
  endforeach()

  # What few links need is split off, by the names of its functions, and downloaded when it is wanted.
  if(NOT EDDY_QUICK_LINK)
    target_link_options(${page} PRIVATE -sBINARYEN_EXTRA_PASSES=--skip-pass=duplicate-function-elimination)
  endif()
  set_target_properties(${page} PROPERTIES LINK_DEPENDS "${joiner};${fiber};${splitter}")
  add_custom_command(TARGET ${page} POST_BUILD COMMAND ${EDDY_NODE} ${splitter} ${binaryen} ${page}.wasm)
endforeach()
target_link_options(eddy-threads PRIVATE ${threads})
