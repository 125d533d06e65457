# Shortcuts for CMake, which does the building. CUDA=ON and MPI=ON add the plug-ins.
JOBS ?= $(shell nproc)
PYTHON ?= python3
OPTIONS = $(if $(CUDA),-DFONTOGEN_CUDA=$(CUDA)) $(if $(MPI),-DFONTOGEN_MPI=$(MPI))

.PHONY: all install deb test sanitize threads bench lint format clean

all:
	cmake -B build $(OPTIONS)
	cmake --build build -j $(JOBS)

install: all
	cmake --install build --strip $(if $(PREFIX),--prefix "$(PREFIX)")

deb: all
	cd build && cpack

# $(call run_tests,FOLDER,OPTIONS)
run_tests = cmake -B $(1) -DFONTOGEN_TESTS=ON $(2) && cmake --build $(1) -j $(JOBS) && \
	ctest --test-dir $(1) -j $(JOBS) --output-on-failure

test:
	$(call run_tests,build,-DFONTOGEN_MPI=ON $(OPTIONS))

sanitize:
	$(call run_tests,build-sanitize,-DFONTOGEN_SANITIZE=ON -DFONTOGEN_INSTALL=OFF)

threads:
	cmake -B build-threads -DFONTOGEN_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -g1 -fsanitize=thread"
	cmake --build build-threads -j $(JOBS) --target test_threads
	OMP_NUM_THREADS=1 build-threads/tests/test_threads

# PYTHON needs PyTorch 2.9 or later. BENCH takes more options for bench/run.py.
bench: all
	cmake --build build -j $(JOBS) --target fontogen_bench
	$(PYTHON) bench/run.py --corpus "$(or $(CORPUS),$(error set CORPUS to a folder of fonts))" $(BENCH)

lint:
	scripts/lint

format:
	git ls-files '*.c' '*.h' '*.cu' '*.cuh' '*.cpp' | xargs clang-format -i

clean:
	rm -rf build build-sanitize build-gpu build-fuzz build-threads
