# Runs under the address and undefined-behaviour sanitizers; docs/verification.md describes them.
sanitizers = -fsanitize=address,undefined -fno-sanitize-recover=all
unguided = -DCMAKE_BUILD_TYPE=None -DZX_PROFILE_GUIDED=OFF

.PHONY: fuzz fuzz-build fuzz-asm fuzz-files test-sanitized
fuzz: fuzz-asm fuzz-files

fuzz-build: | setup
	@scripts/setup.sh fuzz test
	cmake -S . -B $(BUILD)/fuzz -G Ninja $(unguided) -DZX_FUZZ=ON -DCMAKE_CXX_COMPILER=clang++ \
	  -DCMAKE_CXX_FLAGS='-O1 -gline-tables-only -fsanitize=fuzzer-no-link $(sanitizers)'

fuzz-asm: fuzz-build
	cmake --build $(BUILD)/fuzz -j $(JOBS) --target zxasm_fuzz zxasm_fuzz_seeds
	$(BUILD)/fuzz/zxasm_fuzz_seeds $(BUILD)/fuzz/corpus
	$(BUILD)/fuzz/zxasm_fuzz -max_total_time=$(or $(FUZZ_SECONDS),600) -timeout=10 -max_len=2000 -close_fd_mask=3 \
	  -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/corpus

fuzz-files: all fuzz-build
	cmake --build $(BUILD)/fuzz -j $(JOBS) --target files_fuzz
	tests/fuzz/fuzz_files.sh $(BUILD) $(or $(FUZZ_SECONDS),60) $(JOBS) $(ONLY)

# SystemC keeps its kernel's objects until the process ends, so leaks are not looked for.
test-sanitized:
	ASAN_OPTIONS=detect_leaks=0 $(MAKE) test BUILD=$(BUILD)/sanitized \
	  CMAKE_FLAGS="$(unguided) '-DCMAKE_CXX_FLAGS=-O1 -w $(sanitizers)' $(CMAKE_FLAGS)"
