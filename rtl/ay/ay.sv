// The AY-3-8912: its registers, and the parts that they steer.
module ay (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic         ce_i,         // four times the AY's clock

  input  logic         write_i,      // for one enabled clock
  input  logic         select_i,     // with write_i: data_i names a register; above 15, none
  input  logic [7:0]   data_i,
  input  logic         read_i,
  output logic [7:0]   data_o,       // from the enabled clock after read_i
  output logic         selected_o,   // a read is answered

  output logic [15:0]  sound_o,      // the three channels added up, 0 to 45,000

  input  logic         poke_i,       // back door
  input  logic [127:0] registers_i,
  input  logic [4:0]   address_i,
  output logic [127:0] registers_o,
  output logic [4:0]   address_o
);
  localparam int NOISE = 6, MIXER = 7, VOLUME = 8, ENVELOPE = 11, SHAPE = 13;
  localparam logic [127:0] MASKS = 128'hFF_FF_0F_FF_FF_1F_1F_1F_FF_1F_0F_FF_0F_FF_0F_FF;  // R15 down to R0
  localparam logic [7:0] PORT_A_PINS = 8'hBF;  // as wired in a 128K with nothing plugged in

  // R14 and R15 read their pins: pulled up as inputs, and following the register as outputs.
  function automatic logic [7:0] read_back(input logic [3:0] address, input logic [7:0] stored, input logic [1:0] outputs);
    if (address == 4'd14) read_back = PORT_A_PINS & (outputs[0] ? stored : 8'hFF);
    else if (address == 4'd15) read_back = outputs[1] ? stored : 8'hFF;
    else read_back = stored & MASKS[{address, 3'b000}+:8];
  endfunction

  logic [127:0] written_q;
  logic [4:0] prescaler_q;
  logic [3:0] address_q, envelope;
  logic [2:0] tones;
  logic       selected_q, noise;

  ay_generators u_generators (
    .clk_i, .rst_ni, .tick_i(ce_i && prescaler_q == 5'd31),
    .period_a_i(written_q[11:0]), .period_b_i(written_q[27:16]), .period_c_i(written_q[43:32]),
    .noise_period_i(written_q[8*NOISE+:5]), .envelope_period_i(written_q[8*ENVELOPE+:16]),
    .shape_i(written_q[8*SHAPE+:4]),
    // The back door restarts the envelope only if it changes the shape.
    .write_i((ce_i && write_i) || poke_i), .attack_i(poke_i ? registers_i[8*SHAPE+2] : data_i[2]),
    .to_shape_i(poke_i ? registers_i[8*SHAPE+:4] != written_q[8*SHAPE+:4]
                       : !select_i && selected_q && address_q == 4'(SHAPE)),
    .tones_o(tones), .noise_o(noise), .envelope_o(envelope)
  );

  ay_mixer u_mixer (
    .clk_i, .rst_ni, .step_i(ce_i && prescaler_q < 5'd2), .converts_i(prescaler_q[0]),
    .tones_i(tones), .noise_i(noise), .envelope_i(envelope),
    .tones_off_i(written_q[8*MIXER+:3]), .noise_off_i(written_q[8*MIXER+3+:3]),
    .volume_a_i(written_q[8*VOLUME+:5]), .volume_b_i(written_q[8*VOLUME+8+:5]), .volume_c_i(written_q[8*VOLUME+16+:5]),
    .sound_o
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      written_q <= '0;
      prescaler_q <= 5'd30;  // the first tick comes in the first half of T=0
      {selected_q, address_q} <= {1'b1, 4'd0};

    end else if (ce_i) begin
      prescaler_q <= prescaler_q + 5'd1;
      if (read_i) data_o <= read_back(address_q, written_q[{address_q, 3'b000}+:8], written_q[8*MIXER+6+:2]);
      if (write_i) begin
        // A store at a computed place would make the simulator's compiler reload the whole machine after it.
        for (int n = 0; n < 16; n++) begin
          if (!select_i && selected_q && address_q == 4'(n)) written_q[8*n+:8] <= data_i;
        end
        if (select_i) {selected_q, address_q} <= {data_i[7:4] == 4'h0, data_i[3:0]};
      end

    end else if (poke_i) begin
      written_q <= registers_i;
      {selected_q, address_q} <= {!address_i[4], address_i[3:0]};
    end
  end

  assign selected_o = selected_q;
  assign registers_o = written_q & MASKS;
  assign address_o = {!selected_q, address_q};
endmodule
