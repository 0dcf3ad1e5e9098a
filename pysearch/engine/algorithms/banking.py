"""The solver's use of the table, in which positions may share an entry whatever is `banked`.

Such an entry holds only the margin that is still to be gained. It cannot count plies, since the
winner wants few and the loser many, and who wins depends on the bank. So it serves only a search
for the value.
"""

from ..backends.interface import K, M, P, Rules, Worker
from ..scores import margin_of, outcome_score
from .table import AT_LEAST, AT_MOST, consult, record


def is_banking(worker: Worker[M, K], rules: Rules[P, M, K]) -> bool:
    traits = rules.traits()
    return traits.has_banked and not traits.has_decisive and worker.value_only != 0


def key_of(worker: Worker[M, K], rules: Rules[P, M, K], position: P) -> K:
    return rules.unbanked_key(position) if is_banking(worker, rules) else rules.key(position)


def recall(
    worker: Worker[M, K], rules: Rules[P, M, K], position: P, key: K, target: int, ply: int
) -> tuple[int, int, int]:
    """A bound on the score; whether it shows if the score reaches a target; and the hint."""
    if not is_banking(worker, rules):
        score, settled, _, hint = consult(worker, key, target - 1, target, ply)
        return score, settled, hint
    gain, kind, _, hint = worker.probe(key)
    score = outcome_score(gain + rules.banked(position), 0) if kind else 0
    return score, kind & (AT_LEAST if score >= target else AT_MOST), hint


def keep(
    worker: Worker[M, K],
    rules: Rules[P, M, K],
    position: P,
    key: K,
    finding: tuple[int, int, int],
    ply: int,
    work: int,
) -> None:
    """Record a score with its kind and its hint."""
    score, kind, hint = finding
    if is_banking(worker, rules):
        gain = margin_of(score) - rules.banked(position)
        worker.store(key, (gain, kind, 0, hint), work.bit_length())
    else:
        record(worker, key, score, kind, 0, hint, ply, work)
