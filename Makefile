# Each target sets up what it needs in .venv, without root.
PYTHON ?= python3
BIN := .venv/bin
SOURCES := pyproject.toml CMakeLists.txt $(shell find cpp -type f)
CXX_FILES := $(shell find cpp bench -name '*.cpp' -o -name '*.hpp')
CMAKE := PATH="$(CURDIR)/$(BIN):$$PATH" cmake -G Ninja -DETYMON_WERROR=ON -DPython_EXECUTABLE=$(CURDIR)/$(BIN)/python
PYBIND := -Dpybind11_DIR="$$($(BIN)/python -m pybind11 --cmakedir)"

.PHONY: example test lint tidy sanitize microbench stubs refit

example: .venv/built
	$(BIN)/etymon analyze --example -o results

test: .venv/built .venv/test .venv/training
	$(BIN)/pytest -q

lint: .venv/built .venv/test .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(CXX_FILES)

tidy: .venv/lint
	rm -rf build/tidy
	$(CMAKE) -S . -B build/tidy $(PYBIND) -DETYMON_BENCH=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
		-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
	ls build/tidy/CMakeFiles/*/Unity/*.cxx bench/micro/*.cpp | xargs -n 1 -P 2 $(BIN)/clang-tidy --quiet -p build/tidy

# The tests run on a copy of the package whose core is built with ASan and UBSan.
sanitize: .venv/test .venv/lint
	$(CMAKE) -S . -B build/sanitize $(PYBIND) -DETYMON_SANITIZE=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG='-O1 -g1'
	$(BIN)/cmake --build build/sanitize
	rm -rf build/sanitized && mkdir build/sanitized && cp -r python/etymon build/sanitized
	$(BIN)/cmake --install build/sanitize --prefix build/sanitized
	PYTHONPATH="build/sanitized:$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])')" \
	LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
	ASAN_OPTIONS=detect_leaks=0 $(BIN)/python -S -m pytest -q --capture=sys -m 'not process'

microbench: .venv/lint
	$(CMAKE) -S . -B build/bench -DETYMON_PYTHON=OFF -DETYMON_BENCH=ON
	$(BIN)/cmake --build build/bench
	build/bench/microbench $(ARGS)

refit: .venv/built .venv/training
	$(BIN)/python bench/refit.py $(DATA)

stubs: .venv/built .venv/lint
	$(BIN)/pybind11-stubgen etymon._core -o python
	$(BIN)/ruff check --quiet --fix --unsafe-fixes python/etymon/_core.pyi
	$(BIN)/ruff format --quiet python/etymon/_core.pyi

.venv/ready:
	@echo 'Setting up .venv'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet 'pip>=25.1'
	touch $@

.venv/built: .venv/ready $(SOURCES)
	@echo 'Installing the libraries and compiling the C++ core. That takes a few minutes, and is done once.'
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/test .venv/lint .venv/training: .venv/%: .venv/built pyproject.toml
	$(BIN)/pip install --quiet --group $*
	touch $@
