#!/usr/bin/env python3
"""Plays the engine against OpenSpiel's Monte Carlo tree search, with OpenSpiel as the referee.

Needs `pip install open_spiel` and `cargo build --release`. The method is in docs/engine.md.
"""
import argparse
import json
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pyspiel

PROGRAMS = Path(__file__).resolve().parent.parent / "target" / "release"
THEIR_NAMES = {"kalah": "mancala", "oware": "oware"}


def pit_of(game, action):
    """OpenSpiel numbers Kalah's pits round the board, stores included, and Oware's from 0."""
    return str(action % 7 if game == "kalah" else action + 1)


class Hints:
    """`mancala hint`, in a new process for each move, so it keeps no tables between moves."""

    def __init__(self, game, milliseconds):
        self.command = [PROGRAMS / "mancala", "hint", "--json", "--game", game]
        self.command += ["--time", str(milliseconds)]

    def begin(self):
        self.moves = []

    def choose(self):
        answer = subprocess.run(self.command + self.moves, stdout=subprocess.PIPE, check=True)
        self.moves.append(json.loads(answer.stdout)["move"])
        return self.moves[-1]

    def tell(self, pit):
        self.moves.append(pit)


class ServerBot:
    """The server's level 5, as a player meets it. It moves first."""

    def __init__(self, game, connection):
        self.game, self.lines = game, connection.makefile("rw", buffering=1)
        self.send("mode json")

    def send(self, *commands):
        print(*commands, sep="\n", file=self.lines)

    def wait_for(self, is_wanted):
        events = (json.loads(line) for line in self.lines if line.startswith("{"))
        return next(filter(is_wanted, events))

    def begin(self):
        # Whoever asks for a bot moves first, and a rematch changes the seats.
        self.send(f"bot {self.game} 5", "resign", "rematch")
        self.wait_for(lambda event: event["event"] == "start" and event["seat"] == 1)

    def choose(self):
        state = self.wait_for(lambda event: (event.get("last") or {}).get("seat") == 0)
        return state["last"]["move"]

    def tell(self, pit):
        self.send(pit)


@contextmanager
def server_bot(game):
    command = [PROGRAMS / "mancala-server", "--listen", "127.0.0.1:0", "--lobby", "--ephemeral"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stdout.readline().rsplit(":", 1)[1])
            with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
                yield ServerBot(game, connection)
        finally:
            server.terminate()


def tree_search(rules, seed, playouts=1, simulations=10**9, seconds=-1.0):
    return pyspiel.MCTSBot(
        rules,
        pyspiel.RandomRolloutEvaluator(playouts, seed),
        uct_c=2.0,
        max_simulations=simulations,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )


def play(flags, ours, seat, seed):
    """Returns 1, 0 or -1 for our win, draw or loss."""
    rules = pyspiel.load_game(THEIR_NAMES[flags.game])
    theirs = tree_search(rules, seed, seconds=flags.time / 1000)
    state = rules.new_initial_state()
    ours.begin()
    while not state.is_terminal():
        if state.current_player() == seat:
            actions = {pit_of(flags.game, action): action for action in state.legal_actions()}
            action = actions[ours.choose()]
        else:
            action = theirs.step(state)
            ours.tell(pit_of(flags.game, action))
        state.apply_action(action)
    return state.returns()[seat]


def report(results):
    wins, draws, losses = (results.count(result) for result in (1, 0, -1))
    share = (wins + draws / 2) / len(results)
    print(f"{wins} won, {draws} drawn, {losses} lost: {share:.1%} of the points")


def both_sides(flags):
    ours = Hints(flags.game, flags.time)
    report([play(flags, ours, number % 2, number) for number in range(flags.games)])


def first(flags):
    with server_bot(flags.game) as ours:
        report([play(flags, ours, 0, number) for number in range(flags.games)])


def playouts(flags):
    """Times OpenSpiel's random games. One simulation of many playouts keeps them all in its C++."""
    rules, count = pyspiel.load_game(THEIR_NAMES[flags.game]), 200_000
    search = tree_search(rules, seed=0, playouts=count, simulations=1)
    began = time.perf_counter()
    search.mcts_search(rules.new_initial_state())
    print(f"{count / (time.perf_counter() - began):.0f} games a second")


def main():
    trials = {"both-sides": both_sides, "first": first, "playouts": playouts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("game", choices=THEIR_NAMES)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--time", type=int, default=50, help="milliseconds a move")
    flags = parser.parse_args()
    trials[flags.trial](flags)


if __name__ == "__main__":
    main()
