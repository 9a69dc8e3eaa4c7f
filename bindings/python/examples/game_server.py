"""A server for one game under Taraguchi-10. It knows no rule: `Opening` does.

    python game_server.py [--port N] [--opening NAME]

Two players connect, with `nc localhost 2615` for instance. The first to come is the opener. The
server sends one JSON object a line, and takes one choice a line, such as `h8` or `swap`.
"""

import argparse
import json
import socket
from contextlib import ExitStack
from typing import TextIO

from omok_referee import OPENINGS, OmokError, Opening, Record

LONGEST_LINE = 100


def send(player: TextIO, **message: object) -> None:
    print(json.dumps(message), file=player, flush=True)


def referee(opening: Opening, players: dict[str, TextIO]) -> None:
    while task := opening.task:
        player, prompt = players[task.seat], opening.explain().summary
        send(player, prompt=prompt, so_far=opening.choices, legal=opening.legal_choices)
        if not (line := player.readline(LONGEST_LINE)):
            raise SystemExit(f"the {task.seat} player has left")
        try:
            opening.push(line.strip())
        except OmokError as error:
            send(player, refused=str(error))
    for seat, player in players.items():
        send(player, seat=seat, winner=opening.winner, outcome=str(opening.game.outcome()))


def main() -> None:
    parser = argparse.ArgumentParser(description="Referees one game, and prints it as SGF.")
    parser.add_argument("--port", type=int, default=2615)
    parser.add_argument("--opening", choices=OPENINGS, default="taraguchi-10")
    arguments = parser.parse_args()

    opening, players = Opening(arguments.opening), {}
    with socket.create_server(("127.0.0.1", arguments.port)) as server, ExitStack() as stack:
        print(f"waiting on port {server.getsockname()[1]}", flush=True)
        for seat in "first", "second":
            connection = stack.enter_context(server.accept()[0])
            players[seat] = stack.enter_context(connection.makefile("rw", errors="replace"))
        referee(opening, dict(players))
    print(Record(opening).write("sgf"), end="")


if __name__ == "__main__":
    main()
