// The machine with plain memory, as the bench drives it. Boards do not use this file.
module sim_top (
  input  logic                     tick_i,       // each change is one clock
  input  logic                     rst_ni,
  input  logic                     ce_i,
  input  spectrum_pkg::config_t    config_i,
  input  logic                     ear_i,
  input  logic [39:0]              keys_i,
  input  logic [4:0]               joystick_i,
  input  spectrum_pkg::expansion_t expansion_i,
  output logic [63:0]              probe_o,      // sim/model/pins.hpp names the bits; the bench adds those it drives
  output logic                     misuse_o,     // since reset, the memory ports have broken spectrum.sv's promises

  input  logic                     peek_i,
  output z80_pkg::registers_t      registers_o,
  output z80_pkg::modes_t          modes_o,
  output spectrum_pkg::ports_t     ports_o,
  input  logic                     poke_i,
  input  z80_pkg::registers_t      registers_i,
  input  z80_pkg::modes_t          modes_i,
  input  spectrum_pkg::ports_t     ports_i,
  input  ula_pkg::beam_t           beam_i
);
  // The clock ends its own pulse, which saves the simulator a call for the falling edge.
  logic clk;
  bit   tick_q;  // two-state, so it powers up 0
  assign clk = tick_i != tick_q;
  always_ff @(posedge clk) tick_q <= tick_i;

  /* verilator tracing_off */
  logic [7:0] memory[10*16384] /* verilator public_flat_rw */;
  /* verilator tracing_on */
  logic [17:0] cpu_address, video_address;
  logic [7:0]  cpu_data, cpu_data_q, video_data_q;
  logic        cpu_read, cpu_write, video_read;

  always_ff @(posedge clk) begin
    /* verilator tracing_off */
    logic [17:0] address;  // named once, so that Verilator works it out only for a request
    /* verilator tracing_on */
    if (video_read) begin
      address = video_address;
      video_data_q <= memory[address];
      if (cpu_read || cpu_write) misuse_o <= 1'b1;
    end else if (cpu_read || cpu_write) begin
      address = cpu_address;
      if (cpu_write) memory[address] <= cpu_data;
      else cpu_data_q <= memory[address];
      if (cpu_write && (cpu_read || address[17])) misuse_o <= 1'b1;
    end
    if (!rst_ni) misuse_o <= 1'b0;
  end

  spectrum_pkg::bus_t bus;
  logic [15:0] audio;
  logic [3:0]  colour;
  logic        blank, hsync, vsync, mic, boundary, diverted;

  spectrum u_spectrum (
    .clk_i(clk), .rst_ni, .ce_i, .config_i,
    .cpu_read_o(cpu_read), .cpu_write_o(cpu_write), .cpu_address_o(cpu_address),
    .cpu_data_o(cpu_data), .cpu_data_i(cpu_data_q),
    .video_read_o(video_read), .video_address_o(video_address), .video_data_i(video_data_q),
    .colour_o(colour), .blank_o(blank), .hsync_o(hsync), .vsync_o(vsync), .audio_o(audio), .mic_o(mic),
    .ear_i, .keys_i, .joystick_i, .expansion_i, .bus_o(bus),
    .boundary_o(boundary), .diverted_o(diverted),
    .peek_i, .registers_o, .modes_o, .ports_o, .poke_i, .registers_i, .modes_i, .ports_i, .beam_i
  );

  // The syncs stand apart, so that Verilator moves them as the one register that they are.
  assign probe_o = {audio, 4'h0, colour, mic, boundary ? diverted : u_spectrum.data_oe, boundary, 3'b000, bus} |
                   64'({vsync, hsync, blank}) << 44;
endmodule
