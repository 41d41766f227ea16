import json

import pytest

import d2t_jax


@pytest.fixture
def read(tmp_path):
    """Reads a JSON value, or the text of a CSV file."""

    def run(value, **options):
        path = tmp_path / ("box.csv" if isinstance(value, str) else "saved")
        path.write_text(value if isinstance(value, str) else json.dumps(value), encoding="utf-8")
        return d2t_jax.read(path, **options)

    return run
