"""Local and exhaustive search for n-Queens, its relatives and your own models: fast, checked and repeatable.

>>> import queenside as qs
>>> qs.count(qs.Queens(8)).count
92
"""

from ._answers import Answer, Comparison, Estimate, Figure, Samples, Solutions, Stats
from ._assignment import Assignment
from ._constraints import all_different, bin_packing, cardinality, circuit, cumulative, no_overlap, satisfies, table
from ._core import VERSION as __version__
from ._exit import close_at_exit as _close_at_exit
from ._experiment import Study, experiment
from ._expressions import Condition, Constraint, Expression, all_of, any_of
from ._flatzinc import FlatZinc
from ._functions import element, maximum, minimum
from ._graphs import Coloring, Hamilton
from ._model import Model
from ._options import Options, Progress
from ._problem import Problem
from ._problems import ExactCover, Keypad, LatinSquare, Pieces, Queens, SubsetSum, Sudoku
from ._verbs import compare, count, estimate, sample, solutions, solve, verify

__all__ = [
    "Answer", "Assignment", "Coloring", "Comparison", "Condition", "Constraint", "Estimate", "ExactCover",
    "Expression", "Figure", "FlatZinc", "Hamilton", "Keypad", "LatinSquare", "Model", "Options", "Pieces",
    "Problem", "Progress", "Queens", "Samples", "Solutions", "Stats", "Study", "SubsetSum", "Sudoku",
    "__version__", "all_different", "all_of", "any_of", "bin_packing", "cardinality", "circuit", "compare",
    "count", "cumulative", "element", "estimate", "experiment", "maximum", "minimum", "no_overlap", "sample",
    "satisfies", "solutions", "solve", "table", "verify",
]  # fmt: skip

_close_at_exit()
