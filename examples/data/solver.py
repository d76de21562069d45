"""A user's own solver, for outside.toml: it swaps two queens whenever that adds no attack."""

import random
import sys


def attacks(board: list[int]) -> int:
    rising = {column + row for row, column in enumerate(board)}
    falling = {column - row for row, column in enumerate(board)}
    return 2 * len(board) - len(rising) - len(falling)


n, seed = map(int, sys.argv[1:])
random.seed(seed)
board = random.sample(range(1, n + 1), n)
while left := attacks(board):
    a, b = random.sample(range(n), 2)
    board[a], board[b] = board[b], board[a]
    if attacks(board) > left and random.random() > 1 / n**2:
        board[a], board[b] = board[b], board[a]
print(*board)
