"""Local and exhaustive search for n-Queens, its relatives and your own models: fast, checked and repeatable.

>>> import queenside as qs
>>> qs.count(qs.Queens(8)).count
92
"""

from ._answers import (
    Alternatives,
    Answer,
    Comparison,
    Estimate,
    Explanation,
    Figure,
    Improvement,
    Samples,
    Solutions,
    Stats,
)
from ._arrays import Array, array
from ._assignment import Assignment
from ._constraints import (
    all_different,
    bin_packing,
    cardinality,
    circuit,
    cumulative,
    diffn,
    inverse,
    no_overlap,
    regular,
    satisfies,
    table,
)  # fmt: skip
from ._core import VERSION as __version__
from ._exit import close_at_exit as _close_at_exit
from ._experiment import Study, experiment
from ._expressions import Condition, Constraint, Expression
from ._flatzinc import FlatZinc
from ._functions import all_of, any_of, element, maximum, minimum
from ._graphs import Coloring, Hamilton
from ._model import Model
from ._options import Aims, Options, Progress
from ._problem import Problem
from ._problems import ExactCover, Keypad, LatinSquare, Pieces, Queens, SubsetSum, Sudoku
from ._stories import Node, Step, Trace, Tree
from ._verbs import alternatives, compare, count, estimate, explain, sample, solutions, solve, trace, tree, verify

__all__ = [
    "Aims", "Alternatives", "Answer", "Array", "Assignment", "Coloring", "Comparison", "Condition", "Constraint",
    "Estimate", "ExactCover", "Explanation", "Expression", "Figure", "FlatZinc", "Hamilton", "Improvement", "Keypad",
    "LatinSquare", "Model", "Node", "Options", "Pieces", "Problem", "Progress", "Queens", "Samples", "Solutions",
    "Stats", "Step", "Study", "SubsetSum", "Sudoku", "Trace", "Tree", "__version__", "all_different", "all_of",
    "alternatives", "any_of", "array", "bin_packing", "cardinality", "circuit", "compare", "count", "cumulative",
    "diffn", "element", "estimate", "experiment", "explain", "inverse", "maximum", "minimum", "no_overlap", "regular",
    "sample", "satisfies", "solutions", "solve", "table", "trace", "tree", "verify",
]  # fmt: skip

_close_at_exit()
