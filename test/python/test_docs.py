"""The guide shows what its code prints, the example runs, and all that is public has a docstring."""

import doctest
import inspect
import re
import subprocess
from pathlib import Path

import pytest
from samples import ROOT, start_python

import daekit


@pytest.mark.filterwarnings("ignore::daekit.DiagnosticWarning")
@pytest.mark.parametrize("page", ["README.md", "docs/use-from-python.md"])
def test_the_sessions_print_what_is_shown(page):
    sessions = "\n".join(re.findall(r"^```pycon\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S))
    test = doctest.DocTestParser().get_doctest(sessions, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 and attempted > 0


def test_the_example_runs():
    with start_python("examples/python/first_steps.py", "examples", stdout=subprocess.PIPE) as child:
        assert child.communicate()[0].endswith("reached 0.5 and now reaches 1.0\n")
    assert Path("robot.xml").exists()


def test_all_that_is_public_has_a_docstring_and_is_in_the_reference():
    reference = (ROOT / "docs/reference/python.md").read_text(encoding="utf-8")
    for name in daekit.__all__:
        public = getattr(daekit, name)
        members = [own for key, own in vars(public).items() if key[0] != "_" and inspect.isclass(public)]
        callables = [own for own in members if inspect.isfunction(own) or isinstance(own, property)]
        assert all(own.__doc__ for own in [public, *callables]), name
        assert re.search(rf"`(daekit\.)?{name}\b", reference), name
