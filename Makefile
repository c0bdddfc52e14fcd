PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
BUILD := $(BIN)/jupyter-book build . --all -W --keep-going -n
INDEX := _build/html/index.html
SERVE := $(BIN)/python scripts/serve.py $(if $(PORT),--port $(PORT))

# Notebooks must run on this environment's kernel, whatever else is installed.
export PATH := $(CURDIR)/$(BIN):$(PATH)
export JUPYTER_PREFER_ENV_PATH := 1

.PHONY: book html serve pdf tex chapter lab edit refresh test test-browser test-edits test-install test-release lint clean

# At a terminal it goes on to serve the book, which answers in the page need.
book: html
	@if [ -t 0 ] && [ -t 1 ]; then $(SERVE) --open; fi

html: $(READY)
	$(BUILD)
	@echo "The book is at $(CURDIR)/$(INDEX)"

# Builds the book first if there is none.
serve: $(READY)
	@test -f $(INDEX) || $(MAKE) html
	@$(SERVE)

pdf: tex $(READY)
	$(BUILD) --builder latex --path-output _build/print
	cd _build/print/_build/latex && latexmk -xelatex -quiet -Werror -interaction=nonstopmode -halt-on-error active-learning.tex
	cp _build/print/_build/latex/active-learning.pdf _build/
	@echo "The book is at $(CURDIR)/_build/active-learning.pdf"

tex:
	@command -v xelatex >/dev/null && command -v latexmk >/dev/null \
	  && kpsewhich tabulary.sty >/dev/null && kpsewhich FreeSerif.otf >/dev/null || { \
	  echo "The PDF needs XeLaTeX, latexmk, some LaTeX packages and the FreeFont family."; \
	  echo "On Debian or Ubuntu:"; \
	  echo "  sudo apt-get install texlive-xetex texlive-latex-extra texlive-fonts-recommended fonts-freefont-otf latexmk tex-gyre"; \
	  echo "Elsewhere, install the full TeX Live or MacTeX."; exit 1; }

# make chapter N=03
chapter: $(READY)
	$(BIN)/python scripts/chapter.py $(N)

# The reader's edition. A notebook in course/ that anyone has changed is never touched.
# The MyST extension, which the sources need, would break its links.
lab: $(READY)
	$(BIN)/python -m aal_lib course
	$(BIN)/jupyter labextension disable jupyterlab-myst
	$(BIN)/jupyter lab course/notebooks

# The sources, for authors.
edit: $(READY)
	$(BIN)/jupyter labextension enable jupyterlab-myst
	$(BIN)/jupyter lab book

# make refresh, or make refresh N=03
refresh: $(READY)
	$(BIN)/python scripts/refresh.py book/$(N)*.ipynb

test: $(READY)
	$(BIN)/pytest -q --nbval --nbval-current-env -n 2 --dist loadscope tests book

# This reads the book that `make html` built.
test-browser: $(READY)
	$(BIN)/pytest -q -n 2 --dist worksteal tests/browser -m "not old_widgets and not exhaustive"

test-edits: $(READY)
	$(BIN)/pytest -q -n 2 --dist worksteal tests/notebooks -m "not exhaustive"

test-install: $(READY)
	$(BIN)/pytest -q -n 2 tests/install

# What is too slow for every change. Run it, and .ci/run, before a release.
test-release: html pdf
	$(BIN)/pytest -q tests/environments
	$(BIN)/pytest -q tests/browser -m old_widgets
	$(BIN)/pytest -q -n 2 --dist worksteal tests/browser -m exhaustive
	$(BIN)/pytest -q -n 2 --dist worksteal tests/notebooks -m exhaustive

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf _build

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or later is needed: name one, as in make PYTHON=python3.12')"
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	touch $@
