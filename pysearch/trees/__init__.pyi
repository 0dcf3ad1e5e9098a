from .loading import load_trees as load_trees
from .mirror import maximin as maximin
from .mirror import minimax as minimax
from .searches import expectiminimax as expectiminimax
from .searches import maxn as maxn
