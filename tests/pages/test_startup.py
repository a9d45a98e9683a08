import subprocess
import sys

import pytest

from bhashya.shipped import shipped

_VISIT = """
import sys
from streamlit.testing.v1 import AppTest
from tests.pages.test_pages import press, shown

app = AppTest.from_string("import app; app.main()", default_timeout=60).run()
shown(press(press(app, "Use the sample"), "Read closely").run())
assert "pages.graph" not in sys.modules
for name in sys.argv[1:]:
    shown(AppTest.from_string(f"from pages import {name}; {name}.page()", default_timeout=60).run())
assert "pyvis" in sys.modules
assert "pandas" not in sys.modules
"""


@pytest.mark.slow
def test_no_page_loads_pandas():
    """It is large, and plotly fails if it draws while another thread is half way through importing it.

    Streamlit imports it for a component whose `data` is a string, or a dictionary that holds a list.
    """
    names = [path.stem for path in shipped("pages").glob("*.py") if "\ndef page(" in path.read_text("utf-8")]
    subprocess.run([sys.executable, "-c", _VISIT, *names], cwd=shipped("app.py").parent, check=True)
