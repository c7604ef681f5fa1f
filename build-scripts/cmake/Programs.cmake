# The WebAssembly programs: the core for Node, and the page with or without threads.

function(eddy_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_compile_options(${name} PRIVATE ${EDDY_WARNINGS})
  target_link_options(${name} PRIVATE -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
                      --profiling-funcs)
  if(EDDY_THREADS)
    # Workers start with the module, as many as its loader asks for.
    target_link_options(${name} PRIVATE -sPTHREAD_POOL_SIZE=Module.workers -sEXPORTED_RUNTIME_METHODS=PThread)
  endif()
endfunction()

if(EDDY_THREADS)
  eddy_program(eddy-core node)
  target_link_libraries(eddy-core PRIVATE eddy_session)
  target_link_options(eddy-core PRIVATE -sENVIRONMENT=node -sMAXIMUM_MEMORY=4GB)
endif()
