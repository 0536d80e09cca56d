# Each proof is one test, and one more with a fault that it must find.
set(rtl ${PROJECT_SOURCE_DIR}/rtl)
set(proof_number 0)  # As in proofs.sv.

macro(add_proof name depth faulty_file fault)
  set(prove ${CMAKE_CURRENT_SOURCE_DIR}/prove.sh ${name} ${proof_number} ${depth})
  add_test(NAME Formal.${name} COMMAND ${prove} ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_test(NAME Formal.${name}_finds_a_fault
           COMMAND ${prove} ${CMAKE_CURRENT_BINARY_DIR}/${name}_faulty ${faulty_file} "${fault}")
  add_custom_target(lint_${name}_proof
                    COMMAND ${VERILATOR_BIN} --lint-only -Wall --top-module proofs -GPROOF=${proof_number} -F ${rtl}/sources.f
                            -y ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/proofs.sv)
  add_dependencies(lint_inputs lint_${name}_proof)
  math(EXPR proof_number "${proof_number} + 1")
endmacro()

add_proof(strobes 20 z80/z80_bus.sv "/FETCH_3: /s/RFSH | MREQ,/RFSH | MREQ | RD,/")
add_proof(stalls 20 ula/ula_contention.sv "s/column_i.3:2. != 2'b11/column_i[3:1] != 3'b111/")
add_proof(shared_ram 20 ula/ula_contention.sv "s/column_i.3:2. != 2'b11/column_i[3:2] != 2'b10/")
add_proof(frame 6 ula/ula_pkg.sv "s/9'd310, 9'd4/9'd311, 9'd4/")
add_proof(paging_lock 40 spectrum.sv "s/ && !paging_q.5.//")
