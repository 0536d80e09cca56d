// Walks through the steps of each instruction, and decides between instructions whether to take an interrupt.
module z80_control (
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic              rise_i,
  input  logic              fall_i,
  /* verilator lint_off UNUSEDSIGNAL */  // some are only for z80_datapath
  input  z80_pkg::duties_t  duties_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic              waiting_i,

  input  logic [7:0]        data_i,
  input  logic              int_ni,
  input  logic              nmi_ni,
  output logic              halt_no,

  input  logic [7:0]        flags_i,
  input  logic              result_zero_i,  // of the last ALU operation
  input  logic [7:0]        data_latch_i,

  output z80_pkg::step_t    step_o,
  output logic [7:0]        opcode_o,
  output z80_pkg::index_e   index_o,
  output logic              decoding_o,     // the opcode's first step is being looked up
  output z80_pkg::response_e response_o,    // what is running in place of an instruction
  output z80_pkg::response_e accepted_o,    // what will run if this step ends the instruction
  output logic              diverted_o,     // the opcode at the next PC will not run
  output logic              prefixed_o,     // the fetch under way follows a prefix
  output logic              iff1_o,
  output logic              iff2_o,
  output logic [1:0]        im_o,
  output logic              halted_o,
  output logic              after_ei_o,

  input  logic              poke_i,         // back door
  /* verilator lint_off UNUSEDSIGNAL */     // the rest is the datapath's
  input  z80_pkg::modes_t   modes_i
  /* verilator lint_on UNUSEDSIGNAL */
);
  localparam logic [7:0] OPCODE_HALT = 8'h76, OPCODE_RST_38 = 8'hFF;

  z80_pkg::step_t     step_q, next_step;
  z80_pkg::page_e     page_q;
  z80_pkg::index_e    index_q;
  z80_pkg::response_e response_q, accepted_q;
  logic [7:0] opcode_q, label_q, first_label, jump;  // label_q is that of next_step
  logic [1:0] im_q;
  logic       iff1_q, iff2_q, halted_q, halt_nq, after_ei_q, diverted_q, prefixed_q;
  logic       int_q, nmi_q;           // as sampled at the last rising edge
  logic       nmi_pin_q, nmi_edge_q;  // watched at every clock: a pulse may fall inside a stall

  z80_decode u_decode (.page_i(page_q), .index_i(index_q), .opcode_i(opcode_q), .label_o(first_label));
  z80_microcode u_microcode (.label_i(label_q), .step_o(next_step), .jump_o(jump));

  // NZ, Z, NC, C, PO, PE, P, M.
  function automatic logic flag_test(input logic [2:0] code, input logic [7:0] flags);
    logic [3:0] tested;
    tested = {flags[z80_pkg::FLAG_S], flags[z80_pkg::FLAG_PV], flags[z80_pkg::FLAG_C], flags[z80_pkg::FLAG_Z]};
    flag_test = tested[code[2:1]] == code[0];
  endfunction

  // y is opcode bits 5-3, and z bits 1-0.
  function automatic logic holds(input logic [1:0] condition, input logic [2:0] y, input logic [1:0] z,
                                 input logic [7:0] flags, input logic result_zero);
    unique case (condition)
      z80_pkg::IF_JUMP:     holds = z[0] || flag_test(y, flags);
      z80_pkg::IF_RELATIVE: holds = y[2] ? flag_test({1'b0, y[1:0]}, flags) : y[0] || !result_zero;
      // LDIR goes on while PV is set, the I/O ones while Z is clear, and CPIR needs both.
      default:              holds = y[1] && (z[1] || flags[z80_pkg::FLAG_PV]) && (z == 0 || !flags[z80_pkg::FLAG_Z]);
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    /* verilator tracing_off */
    logic [1:0] accepted;
    logic       nmi_edge, halting;
    /* verilator tracing_on */
    nmi_edge = nmi_edge_q || (nmi_pin_q && !nmi_ni);
    nmi_pin_q <= nmi_ni;
    nmi_edge_q <= nmi_edge;

    if (!rst_ni) begin
      page_q <= z80_pkg::PAGE_MAIN;
      index_q <= z80_pkg::INDEX_HL;
      response_q <= z80_pkg::RESPONSE_NONE;
      accepted_q <= z80_pkg::RESPONSE_NONE;
      {im_q, iff1_q, iff2_q, halted_q, after_ei_q, diverted_q, prefixed_q} <= '0;
      {halt_nq, nmi_edge_q} <= 2'b10;

    end else if (fall_i) begin
      if (duties_i.closes_step) begin
        // In mode 0 the device also supplies the opcode that follows a prefix.
        if (step_q.special == z80_pkg::DO_PREFIX) accepted = response_q;
        else if (nmi_q) accepted = z80_pkg::RESPONSE_NMI;
        else if (int_q && iff1_q && step_q.special != z80_pkg::DO_EI_DI) accepted = z80_pkg::RESPONSE_INT;
        else accepted = z80_pkg::RESPONSE_NONE;
        halting = step_q.special == z80_pkg::DO_HALT;
        /* verilator lint_off ENUMVALUE */  // Yosys has no casts to a package's enum
        accepted_q <= accepted;
        /* verilator lint_on ENUMVALUE */
        diverted_q <= halting || accepted != z80_pkg::RESPONSE_NONE;
        halt_nq <= !halting || accepted != z80_pkg::RESPONSE_NONE;
      end
      if (duties_i.opens_step && step_q.condition != z80_pkg::IF_ALWAYS) begin
        if (!holds(step_q.condition, opcode_q[5:3], opcode_q[1:0], flags_i, result_zero_i)) begin
          step_q.pair <= z80_pkg::PAIR_PC;
          step_q.adjust <= z80_pkg::ADJUST_UP;
          step_q.into <= z80_pkg::INTO_PC;
          step_q.cycle <= z80_pkg::CYCLE_FETCH;
        end
      end
      if (decoding_o) label_q <= first_label;

    end else if (rise_i) begin
      int_q <= !int_ni;
      nmi_q <= nmi_edge;
      // The chip forgets an NMI that arrives while it answers one.
      if (response_q == z80_pkg::RESPONSE_NMI) {nmi_q, nmi_edge_q} <= '0;

      if (duties_i.takes_opcode && !waiting_i) begin
        label_q <= response_q == z80_pkg::RESPONSE_INT && im_q == 2'd2 ? z80_label::MODE_2 : z80_label::DECODE;
        unique case (response_q)
          z80_pkg::RESPONSE_NMI: begin
            opcode_q <= OPCODE_RST_38;
            iff1_q <= 1'b0;
          end
          z80_pkg::RESPONSE_INT: begin
            opcode_q <= im_q == 2'd0 ? data_i : OPCODE_RST_38;
            {iff1_q, iff2_q} <= '0;
          end
          default: opcode_q <= halted_q ? OPCODE_HALT : data_i;
        endcase
      end else if (duties_i.closes_step || duties_i.decodes) begin
        if (duties_i.closes_step) begin
          if (step_q.cycle == z80_pkg::CYCLE_FETCH) begin
            response_q <= accepted_q;
            halted_q <= step_q.special == z80_pkg::DO_HALT;
            after_ei_q <= step_q.special == z80_pkg::DO_EI_DI && opcode_q[3];
            prefixed_q <= step_q.special == z80_pkg::DO_PREFIX;
            page_q <= z80_pkg::PAGE_MAIN;
            index_q <= z80_pkg::INDEX_HL;
          end
          unique case (step_q.special)
            z80_pkg::DO_PREFIX: begin
              if (opcode_q[4]) index_q <= opcode_q[5] ? z80_pkg::INDEX_IY : z80_pkg::INDEX_IX;
              else page_q <= opcode_q[5] ? z80_pkg::PAGE_ED : z80_pkg::PAGE_CB;
            end
            z80_pkg::DO_DISPLACED: index_q <= z80_pkg::INDEX_DISPLACED;
            z80_pkg::DO_DISPLACED_CB: begin
              index_q <= z80_pkg::INDEX_DISPLACED;
              page_q <= z80_pkg::PAGE_CB;
              opcode_q <= data_latch_i;
            end
            z80_pkg::DO_EI_DI: {iff1_q, iff2_q} <= {2{opcode_q[3]}};
            z80_pkg::DO_IM:    im_q <= {opcode_q[4] && opcode_q[3], opcode_q[4] && !opcode_q[3]};
            // On the instruction's last edge, so an INT that this enables waits one instruction.
            z80_pkg::DO_RETN:  iff1_q <= iff2_q;
            default: ;
          endcase
        end
        step_q <= next_step;
        label_q <= jump == z80_label::NEXT ? label_q + 8'd1 : jump;
      end

    end else if (poke_i) begin
      page_q <= z80_pkg::PAGE_MAIN;
      index_q <= z80_pkg::INDEX_HL;
      response_q <= modes_i.interrupting ? z80_pkg::RESPONSE_INT : z80_pkg::RESPONSE_NONE;
      diverted_q <= modes_i.halted || modes_i.interrupting;
      halt_nq <= !modes_i.halted || modes_i.interrupting;
      {im_q, iff1_q, iff2_q} <= {modes_i.im, modes_i.iff1, modes_i.iff2};
      {halted_q, after_ei_q} <= {modes_i.halted, modes_i.after_ei};
      {prefixed_q, nmi_edge_q} <= '0;
    end
  end

  assign decoding_o = label_q == z80_label::DECODE;
  assign halt_no = halt_nq;
  assign step_o = step_q;
  assign opcode_o = opcode_q;
  assign index_o = index_q;
  assign response_o = response_q;
  assign accepted_o = accepted_q;
  assign diverted_o = diverted_q;
  assign prefixed_o = prefixed_q;
  assign iff1_o = iff1_q;
  assign iff2_o = iff2_q;
  assign im_o = im_q;
  assign halted_o = halted_q;
  assign after_ei_o = after_ei_q;
endmodule
