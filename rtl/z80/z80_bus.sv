// The T-states of each machine cycle, and the control pins on each of their edges. Also WAIT and BUSRQ.
module z80_bus (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             rise_i,
  input  logic             fall_i,

  input  z80_pkg::cycle_e  cycle_i,      // starts when the current step closes
  input  logic             interrupt_i,  // makes a fetch an acknowledge
  output z80_pkg::duties_t duties_o,
  output logic             waiting_o,    // the current T-state will be repeated

  input  logic             wait_ni,
  input  logic             busrq_ni,
  output logic [8:0]       pins_no,      // as listed below

  input  logic             restart_i,    // back door: go to T1 of a fetch or acknowledge
  input  logic             restart_interrupt_i
);
  localparam logic [8:0] NONE = 9'h000, M1 = 9'h001, MREQ = 9'h002, IORQ = 9'h004, RD = 9'h008, WR = 9'h010;
  localparam logic [8:0] RFSH = 9'h020, BUSAK = 9'h040;
  localparam logic [8:0] DRIVE = 9'h080;    // the CPU drives the data bus
  localparam logic [8:0] OPENING = 9'h100;  // the first half of T1 of a fetch or acknowledge

  // Bits 2-0 are the z80_pkg::cycle_e that leads here, and bits 4-3 count its T-states.
  localparam logic [4:0] EXTEND = 5'o00, INTERNAL = 5'o01, RELEASED = 5'o10;
  localparam logic [4:0] FETCH_1 = 5'o02, FETCH_2 = 5'o12, FETCH_3 = 5'o22, FETCH_4 = 5'o32;
  localparam logic [4:0] ACK_1 = 5'o03, ACK_2 = 5'o13, ACK_WA = 5'o23, ACK_WB = 5'o33;
  localparam logic [4:0] READ_1 = 5'o04, READ_2 = 5'o14, READ_3 = 5'o24;
  localparam logic [4:0] WRITE_1 = 5'o05, WRITE_2 = 5'o15, WRITE_3 = 5'o25;
  localparam logic [4:0] IN_1 = 5'o06, IN_2 = 5'o16, IN_W = 5'o26, IN_3 = 5'o36;
  localparam logic [4:0] OUT_1 = 5'o07, OUT_2 = 5'o17, OUT_W = 5'o27, OUT_3 = 5'o37;
  localparam logic [4:0] ANY = 5'o00;  // the next cycle decides, as it does for ANY_PINS
  localparam logic [8:0] ANY_PINS = NONE;

  // z80_pkg::duties_t, under two bits that only this module needs.
  localparam logic [7:0] PLAIN = 8'h00, ENDS_FETCH = 8'h01, DECODES = 8'h02, CLOSES = 8'h04, OPENS = 8'h08;
  localparam logic [7:0] DATA = 8'h10, OPCODE = 8'h20, WAITS = 8'h40, RESUMES = 8'h80;

  logic [4:0] state_q;
  logic [2:0] deferred_q;  // the cycle that BUSRQ put off
  logic       waiting_q, busrq_q;
  logic [8:0] pins_nq;

  logic [30:0] row;
  logic [8:0]  pins_at_fall, pins_at_rise;
  logic [4:0]  next_state;
  logic        resumes, samples_wait;
  assign {pins_at_fall, pins_at_rise, next_state, resumes, samples_wait, duties_o} = row;

  always_comb begin
    unique case (state_q)
      //               from its falling edge  from its closing edge  next     duties
      FETCH_1:  row = {M1 | MREQ | RD,        M1 | MREQ | RD,        FETCH_2, PLAIN};
      FETCH_2:  row = {M1 | MREQ | RD,        RFSH,                  FETCH_3, WAITS | OPCODE};
      FETCH_3:  row = {RFSH | MREQ,           RFSH | MREQ,           FETCH_4, DECODES};
      FETCH_4:  row = {RFSH,                  ANY_PINS,              ANY,     OPENS | CLOSES | ENDS_FETCH};
      ACK_1:    row = {M1,                    M1,                    ACK_2,   PLAIN};
      ACK_2:    row = {M1,                    M1,                    ACK_WA,  PLAIN};
      ACK_WA:   row = {M1 | IORQ,             M1 | IORQ,             ACK_WB,  PLAIN};
      ACK_WB:   row = {M1 | IORQ,             RFSH,                  FETCH_3, WAITS | OPCODE};
      READ_1:   row = {MREQ | RD,             MREQ | RD,             READ_2,  OPENS};
      READ_2:   row = {MREQ | RD,             MREQ | RD,             READ_3,  WAITS};
      READ_3:   row = {NONE,                  ANY_PINS,              ANY,     DATA | CLOSES};
      WRITE_1:  row = {DRIVE | MREQ,          DRIVE | MREQ,          WRITE_2, OPENS};
      WRITE_2:  row = {DRIVE | MREQ | WR,     DRIVE | MREQ | WR,     WRITE_3, WAITS};
      WRITE_3:  row = {DRIVE,                 ANY_PINS,              ANY,     CLOSES};
      IN_1:     row = {NONE,                  IORQ | RD,             IN_2,    OPENS};
      IN_2:     row = {IORQ | RD,             IORQ | RD,             IN_W,    PLAIN};
      IN_W:     row = {IORQ | RD,             IORQ | RD,             IN_3,    WAITS};
      IN_3:     row = {NONE,                  ANY_PINS,              ANY,     DATA | CLOSES};
      OUT_1:    row = {DRIVE,                 DRIVE | IORQ | WR,     OUT_2,   OPENS};
      OUT_2:    row = {DRIVE | IORQ | WR,     DRIVE | IORQ | WR,     OUT_W,   PLAIN};
      OUT_W:    row = {DRIVE | IORQ | WR,     DRIVE | IORQ | WR,     OUT_3,   WAITS};
      OUT_3:    row = {DRIVE,                 ANY_PINS,              ANY,     CLOSES};
      EXTEND,
      INTERNAL: row = {NONE,                  ANY_PINS,              ANY,     OPENS | CLOSES};
      default:  row = {NONE,                  ANY_PINS,              ANY,     RESUMES};  // RELEASED
    endcase
  end

  always_ff @(posedge clk_i) begin
    /* verilator tracing_off */
    logic [2:0] cycle;
    /* verilator tracing_on */
    if (!rst_ni) begin
      // As if the bus were being handed back, so that the first rising edge starts a fetch.
      state_q <= RELEASED;
      deferred_q <= z80_pkg::CYCLE_FETCH;
      {waiting_q, busrq_q} <= '0;
      pins_nq <= ~NONE;
    end else if (fall_i) begin
      if (!resumes || !busrq_q) pins_nq <= ~pins_at_fall;
      waiting_q <= samples_wait && !wait_ni;
    end else if (rise_i) begin
      if (duties_o.closes_step || resumes) begin
        cycle = resumes ? deferred_q : cycle_i;
        if (cycle == z80_pkg::CYCLE_FETCH && interrupt_i) cycle = z80_pkg::CYCLE_ACKNOWLEDGE;
        if (busrq_q && cycle != z80_pkg::CYCLE_EXTEND) begin
          state_q <= RELEASED;
          deferred_q <= cycle;
          pins_nq <= ~BUSAK;
        end else begin
          state_q <= {2'b00, cycle};
          pins_nq <= cycle == z80_pkg::CYCLE_FETCH || cycle == z80_pkg::CYCLE_ACKNOWLEDGE ? ~(M1 | OPENING) : ~NONE;
        end
      end else if (!waiting_q) begin
        state_q <= next_state;
        pins_nq <= ~pins_at_rise;
      end
      busrq_q <= !busrq_ni;
    end else if (restart_i) begin
      state_q <= restart_interrupt_i ? ACK_1 : FETCH_1;
      pins_nq <= ~(M1 | OPENING);
    end
  end

  assign waiting_o = waiting_q;
  assign pins_no = pins_nq;
endmodule
