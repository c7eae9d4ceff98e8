# The package's unit tests and types, with the wheel that `make python` built.

$ "$PYTHON" -m zipfile -e "$OUT"/python/wyl-*.whl site; export PYTHONPATH=$PWD/site PYTHONDONTWRITEBYTECODE=1
$ "$PYTHON" -m unittest discover -s "$ROOT/tests/python" &> said || cat said
$ (cd "$ROOT"; "$PYTHON" -m mypy --strict --no-error-summary)
