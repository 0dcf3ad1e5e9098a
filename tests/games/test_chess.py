import io

import pytest

from pysearch.games import Chess, IllegalMoveError
from pysearch.games.chess.exchanges import loses_material
from pysearch.games.chess.notation import uci
from pysearch.games.chess.pgn import pgn
from tests.games.referees import perft, random_game

# Positions that are known to catch faults in castling, pins, en passant and promotion.
TRICKY = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
    "8/8/1k6/2b5/2pP4/8/5K2/8 b - d3 0 1",
    "3k4/3p4/8/K1P4r/8/8/8/8 b - - 0 1",
    "1Q5Q/8/3k4/8/8/8/1Q5Q/K7 b - - 0 1",
]


@pytest.fixture
def chess():
    return pytest.importorskip("chess")


@pytest.mark.parametrize("fen", TRICKY)
def test_perft_agrees_with_python_chess(chess, fen):
    def count(depth):
        if depth == 1:
            return board.legal_moves.count()
        total = 0
        for move in board.legal_moves:
            board.push(move)
            total += count(depth - 1)
            board.pop()
        return total

    board = chess.Board(fen)
    assert perft(Chess.parse(fen), 3) == count(3)


@pytest.mark.parametrize("seed", range(24))
def test_random_games_agree_with_python_chess(chess, seed):
    board = chess.Board([chess.STARTING_FEN, *TRICKY][seed % 8])
    for position, move in random_game(Chess.parse(board.fen()), seed):
        assert position.fen() == board.fen()
        assert Chess.parse(board.fen(en_passant="fen")) == position
        assert position.must_move() == board.is_check()
        drawn = board.is_insufficient_material() or board.halfmove_clock >= 100
        assert position.over() == (drawn or not any(board.legal_moves)) == (move is None)
        if move is None:
            assert position.result() == board.is_checkmate() * (-1 if board.turn else 1)
        else:
            assert sorted(map(uci, position.moves())) == sorted(map(str, board.legal_moves))
            assert position.name(move) == board.san(chess.Move.from_uci(uci(move)))
            assert position.move(uci(move)) == position.move(position.name(move)) == move
            board.push_uci(uci(move))


def test_the_estimate_favours_neither_colour(chess):
    for position, _ in random_game(Chess(), 1):
        mirrored = Chess.parse(chess.Board(position.fen()).mirror().fen())
        assert position.estimate() == -mirrored.estimate()


@pytest.mark.parametrize(
    ("fen", "name", "loses"),
    [
        ("4k3/8/2p5/3p4/8/8/3R4/4K3 w", "Rxd5", True),
        ("4k3/8/8/3p4/8/8/3R4/4K3 w", "Rxd5", False),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", False),  # the rook behind counts
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", True),
        ("4k3/8/2p5/3n4/8/2N5/8/4K3 w", "Nxd5", False),
        ("4k3/5p2/8/6N1/2B5/8/8/4K3 w", "Nxf7", False),  # a king cannot take what is guarded
    ],
)
def test_exchanges(fen, name, loses):
    position = Chess.parse(fen)
    assert loses_material(position, position.move(name)) == loses
    assert (position.move(name) in position.noisy_moves()) != loses


@pytest.mark.parametrize(
    "text",
    [
        "e4,e5,Nf3,Nc6,Bb5,a6,Bxc6,bxc6,O-O",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 bxc6 5. 0-0",
        "1.e4 e5 2.nf3 nc6 3.bb5 a6 4.bc6 bc6 5.o-o *",
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 b7c6 e1g1",
        "E2-E4 E7-E5 Ng1-f3 Nb8–c6 Bf1-b5 a6 B×c6 B7C6 OO",
        "1. e4! {best (by test)} 1... e5 (1... c5 (1... e6) 2. Nf3) 2. ♘f3 $1 ♞c6 ; note\n"
        "3. Bb5 a6?! 4. Bxc6 4. ... bxc6 5. O-O 1/2-1/2",
        '\ufeff[Event "A \\"b\\" ]"]\r\n\r\n'
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 bxc6 5. O-O 1-0\r\n",
        "r1bqkbnr/2pp1ppp/p1p5/4p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 5 moves e1g1",
        "r1bqkbnr/2pp1ppp/p1p5/4p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 5, 5. O-O",
    ],
)
def test_moves_as_people_write_them(text):
    assert Chess.parse(text).fen() == (
        "r1bqkbnr/2pp1ppp/p1p5/4p3/4P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 1 5"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("e4 e4", "move 2, 'e4', is illegal: the legal moves are Na6, "),
        ("e4 d5 d5", "move 3, 'd5', is illegal"),
        ("e4 hello", "a move is written like"),
        ("e4 (d4", "never closed"),
        ('e4 1-0 [Event "?"] 1. d4', "one game at a time"),
        ("f3 e5 g4 Qh4# a3", "already over"),
        ("e4 f5 Qh5+ a6", "the king is in check, and the legal moves are g6"),
        ("Nf3 a6 d3 a5 Nd2", "it could be Nbd2 or Nfd2"),
        ("k7/4P3/8/8/8/8/8/K7 w e8", "it could be e8=B or e8=N or e8=Q"),
        ("k7/8/8/8/8/8/K7 w", "8 ranks, and this has 7"),
        ("k7/8/8/8/8/8/7/K7 w", "rank 2 of the FEN has 7 squares"),
        ("k7/8/8/8/8/8/7z/K7 w", "'z' is no piece"),
        ("k7/8/8/8/8/8/7P/K7", "followed by w or b"),
        ("8/8/8/8/8/8/7P/K7 w", "exactly one king"),
        ("k7/8/8/8/8/8/8/K6P w", "a pawn cannot stand on h1"),
        ("k7/8/8/8/8/8/R7/K7 w", "Black is in check"),
        ("k7/8/8/8/8/8/7P/4K3 w K", "needs a king on e1 and a rook on h1"),
        ("k7/8/8/8/8/8/7P/4K3 w - e6", "no pawn has just passed e6"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(IllegalMoveError, match=message):
        Chess.parse(text)


def test_a_position_is_built_from_pieces():
    position = Chess.of({"e1": "K", "e8": "k", "e4": "Q"}, 1)
    assert position == Chess.parse("4k3/8/8/8/4Q3/8/8/4K3 b")
    with pytest.raises(IllegalMoveError, match="not a square and a piece"):
        Chess.of({"e1": "K", "e8": "k", "e9": "Q"})


def test_a_repeated_position_has_the_same_rights():
    out_and_back = "Nf3 Nf6 Ng1 Ng8"
    assert Chess.parse(out_and_back).repetition_key() == Chess().repetition_key()
    assert Chess.parse(out_and_back).key() != Chess().key()
    rooks_moved = Chess.parse("Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Ng1 Ng8")
    assert rooks_moved.repetition_key() != Chess().repetition_key()


@pytest.mark.parametrize("fen", [Chess().fen(), TRICKY[5]])
def test_pgn_is_read_by_python_chess_and_by_parse(chess, fen):
    *played, (end, _) = random_game(Chess.parse(fen), 3)
    moves = [move for _, move in played]
    text = pgn(Chess.parse(fen), moves, end.result(), {"White": "A. Player"})
    game = pytest.importorskip("chess.pgn").read_game(io.StringIO(text))
    assert (game.errors, game.headers["White"]) == ([], "A. Player")
    assert game.headers["Result"] == game.end().board().result(claim_draw=True)
    assert game.end().board().fen() == end.fen()
    assert Chess.parse(text) == end
    assert max(map(len, text.splitlines())) < 80
