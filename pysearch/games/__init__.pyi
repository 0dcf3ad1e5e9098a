from .checkers import Checkers as Checkers
from .chess import Chess as Chess
from .connect4 import Connect4 as Connect4
from .gomoku import Gomoku as Gomoku
from .notation import IllegalMoveError as IllegalMoveError
from .notation import SetUpError as SetUpError
from .othello import Othello as Othello
from .tictactoe import TicTacToe as TicTacToe
