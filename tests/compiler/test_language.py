"""Each construct gives what Python gives, in the general build and in the optimised one."""

import pytest

from pysearch.compiler.errors import Trap
from tests.compiler.calling import compile_function
from tests.compiler.constructs import CONSTRUCTS

ARGUMENTS = range(6)
SAMPLES = {
    "optimised": [(n, x) for n in range(len(CONSTRUCTS)) for x in ARGUMENTS],
    "misled": [(n, 1) for n in range(len(CONSTRUCTS))] * 30,  # so that guards fail
}


def run(number, argument):
    return CONSTRUCTS[number](argument)


@pytest.fixture(scope="module", params=SAMPLES)
def compiled(request):
    return compile_function(run, SAMPLES[request.param])


def outcome(function, *arguments):
    try:
        return repr(function(*arguments))
    except Trap as trap:
        return trap.exception or trap
    except Exception as error:
        return type(error)


@pytest.mark.parametrize("construct", CONSTRUCTS, ids=lambda each: each.__name__)
def test_a_construct_means_what_it_means_in_python(compiled, construct):
    number = CONSTRUCTS.index(construct)
    got = [outcome(compiled, number, x) for x in ARGUMENTS]
    assert got == [outcome(construct, x) for x in ARGUMENTS]
