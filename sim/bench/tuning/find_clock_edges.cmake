# cmake -DFOLDER=verilated -DHEADER=file -P find_clock_edges.cmake
# Defines ZX_ONE_CLOCK_EDGE in HEADER if Verilator's list of the events that wake the model holds only the clock's rising edge.
set(events)
file(GLOB sources ${FOLDER}/*Slow.cpp)
foreach(source IN LISTS sources)
  file(READ ${source} text)
  if(text MATCHES "___dump_triggers__act\\([^;{]*{(([^\n]|\n[^}])*)")
    string(REGEX MATCHALL "is active: [^\\]*" found "${CMAKE_MATCH_1}")
    list(APPEND events ${found})
  endif()
endforeach()

if(events STREQUAL "is active: @(posedge sim_top.clk)")
  file(WRITE ${HEADER} "#define ZX_ONE_CLOCK_EDGE\n")
else()
  message(STATUS "The RTL waits for more than its clock's rising edge, so Verilator's slower scheduler will run it")
  file(WRITE ${HEADER} "")
endif()
