from .loading import load_trees as load_trees
from .mirror import maximin as maximin
from .mirror import minimax as minimax
