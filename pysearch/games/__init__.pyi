from .connect4 import Connect4 as Connect4
from .notation import IllegalMoveError as IllegalMoveError
from .tictactoe import TicTacToe as TicTacToe
