// The AY's three tones, its noise and its envelope.
module ay_generators (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        tick_i,             // once in 8 AY clocks
  input  logic [11:0] period_a_i,         // a period of 0 acts as 1, and any may change mid-count
  input  logic [11:0] period_b_i,
  input  logic [11:0] period_c_i,
  input  logic [4:0]  noise_period_i,
  input  logic [15:0] envelope_period_i,
  input  logic [3:0]  shape_i,            // continue, attack, alternate, hold
  input  logic        write_i,            // a write to the shape restarts the envelope
  input  logic        to_shape_i,
  input  logic        attack_i,           // of the shape being written

  output logic [2:0]  tones_o,
  output logic        noise_o,
  output logic [3:0]  envelope_o
);
  // Each counts the ticks since its wave last flipped, the coming one included.
  logic [11:0] count_a_q, count_b_q, count_c_q;
  logic [4:0]  noise_count_q;
  logic [15:0] envelope_count_q;
  logic [2:0]  tones_q;
  logic        noise_wave_q, envelope_wave_q;  // each falling edge takes one step
  logic [16:0] lfsr_q;
  logic [3:0]  level_q;
  logic        rising_q, holding_q;

  // Gives {wave, count} after one tick.
  function automatic logic [16:0] divided(input logic wave, input logic [15:0] count, input logic [15:0] period);
    divided = count >= period ? {!wave, 16'd1} : {wave, count + 16'd1};
  endfunction

  // Gives {holding, rising, level} after one step.
  function automatic logic [5:0] stepped(input logic rising, input logic [3:0] level, input logic [3:0] shape);
    logic continues, attack, alternate, hold;
    {continues, attack, alternate, hold} = shape;
    if (level != {4{rising}}) stepped = {1'b0, rising, level + {{3{!rising}}, 1'b1}};
    else if (!continues || hold) stepped = {1'b1, rising, {4{continues && attack != alternate}}};
    else if (alternate) stepped = {1'b0, !rising, level};
    else stepped = {1'b0, rising, ~level};
  endfunction

  always_ff @(posedge clk_i) begin
    /* verilator tracing_off */
    /* verilator lint_off UNUSEDSIGNAL */  // narrow counters drop their top bits
    logic [16:0] a, b, c, noise, envelope;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [16:0] lfsr;
    logic [5:0]  ramp;
    /* verilator tracing_on */
    if (tick_i) begin
      a = divided(tones_q[0], 16'(count_a_q), 16'(period_a_i));
      b = divided(tones_q[1], 16'(count_b_q), 16'(period_b_i));
      c = divided(tones_q[2], 16'(count_c_q), 16'(period_c_i));
      noise = divided(noise_wave_q, 16'(noise_count_q), 16'(noise_period_i));
      envelope = divided(envelope_wave_q, envelope_count_q, envelope_period_i);

      // The register starts empty, and an empty one is fed a 1.
      lfsr = lfsr_q;
      if (noise_wave_q && !noise[16]) lfsr = {(lfsr[0] ^ lfsr[3]) || lfsr == '0, lfsr[16:1]};
      ramp = {holding_q, rising_q, level_q};
      if (envelope_wave_q && !envelope[16] && !holding_q) ramp = stepped(rising_q, level_q, shape_i);

      {count_a_q, count_b_q, count_c_q} <= {a[11:0], b[11:0], c[11:0]};
      tones_q <= {c[16], b[16], a[16]};
      {noise_wave_q, noise_count_q, lfsr_q} <= {noise[16], noise[4:0], lfsr};
      {envelope_wave_q, envelope_count_q} <= envelope;
      {holding_q, rising_q, level_q} <= ramp;
    end

    if (write_i) begin
      if (to_shape_i) begin
        {envelope_wave_q, envelope_count_q} <= {1'b0, 16'd1};
        {holding_q, rising_q, level_q} <= attack_i ? {2'b01, 4'h0} : {2'b00, 4'hF};
      end
    end

    if (!rst_ni) begin
      {count_a_q, count_b_q, count_c_q, noise_count_q, envelope_count_q} <= {12'd1, 12'd1, 12'd1, 5'd1, 16'd1};
      {tones_q, noise_wave_q, envelope_wave_q, lfsr_q} <= '0;
      {holding_q, rising_q, level_q} <= {2'b00, 4'hF};
    end
  end

  assign tones_o = tones_q;
  assign noise_o = !lfsr_q[0];
  assign envelope_o = level_q;
endmodule
