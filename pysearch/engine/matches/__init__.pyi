from .record import Record as Record
from .scheduling import match as match
from .scoring import MatchResult as MatchResult
from .scoring import PlayedGame as PlayedGame
