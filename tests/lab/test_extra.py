import subprocess
import sys

import pytest

WITHOUT_THE_EXTRA = "import sys; sys.modules['textblob'] = None; import clozework.__main__"


@pytest.mark.parametrize("command", ["thesis", "cloth a b", "finetune a b"])
def test_without_the_extra_a_lab_command_says_how_to_get_it(workspace, command):
    program = [sys.executable, "-c", WITHOUT_THE_EXTRA, "lab", *command.split()]
    done = subprocess.run(program, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: The lab is an extra")
    assert 'pip install ".[lab]"' in done.stderr
