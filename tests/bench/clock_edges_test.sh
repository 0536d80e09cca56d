#!/usr/bin/env bash
# Usage: clock_edges_test.sh VERILATOR   The scheduler is bypassed only for RTL that has one clock edge and no other event.
set -euo pipefail
verilator=$1
finder=$(dirname "$0")/../../sim/bench/tuning/find_clock_edges.cmake
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

is_direct() {
  cat >"$scratch/sim_top.sv" <<END
module sim_top (input logic tick_i, input logic rst_ni, output logic a_o, output logic b_o);
  logic clk, tick_q;
  assign clk = tick_i != tick_q;
  always_ff @(posedge clk) {tick_q, a_o} <= {tick_i, !a_o};
  always_ff @($1) b_o <= rst_ni && !b_o;
endmodule
END
  rm -rf "$scratch/model"
  "$verilator" --cc -fno-dfg -Wno-fatal --Mdir "$scratch/model" "$scratch/sim_top.sv" >/dev/null || exit 2
  cmake -DFOLDER="$scratch/model" -DHEADER="$scratch/edges.hpp" -P "$finder" || exit 2
  grep -q ZX_ONE_CLOCK_EDGE "$scratch/edges.hpp"
}

is_direct 'posedge clk'
for event in 'negedge clk' 'posedge a_o' 'posedge clk or negedge rst_ni'; do
  if is_direct "$event"; then
    echo "@($event) would be missed"
    exit 1
  fi
done
