# docs/performance.md describes these. LONG=1 adds build times and memory, which take ten minutes.
.PHONY: bench bench-sim bench-asm
bench-sim: all
	$(build) --target zxsim_bench
	$(BUILD)/zxsim_bench $(BUILD) $(if $(LONG),long)

bench-asm: $(BUILD)/build.ninja
	@scripts/setup.sh test
	$(build) --target zxasm_bench
	$(BUILD)/zxasm_bench $(BUILD)/zxasm $(BUILD)/bench/asm

bench:
	$(MAKE) bench-sim
	$(MAKE) bench-asm
