"""`./dev bench [NAMES]`: prints each ratio, and writes dist/performance.svg."""

import sys

from tests.bench import boards, clients, doors, in_process, latency, over_grpc, releases, reviewing, under_load
from tests.bench.report import chart
from tests.support.harness import DATA, ROOT

BENCHMARKS = {
    "games": clients.whole_games,
    "libraries": clients.beside_libraries,
    "batching": clients.games_from_go,
    "release": releases.batched_moves,
    "lone": clients.lone_calls,
    "perft": in_process.perft,
    "variants": in_process.variants,
    "chances": in_process.variant_chances,
    "rpc": over_grpc.beside_echo,
    "peers": over_grpc.beside_peers,
    "latency": latency.latency,
    "http": doors.http,
    "tracing": doors.tracing,
    "extract": reviewing.beside_pgn_extract,
    "repair": reviewing.repair,
    "review": reviewing.review,
    "game": in_process.game,
    "plies": in_process.variant_moves,
    "boards": boards.rates,
    "frames": boards.frame_cost,
    "scaling": in_process.scaling,
    "parsers": under_load.parsers,
    "each_load": under_load.each_load,
    "loads": under_load.all_loads,
    "winnability": in_process.winnability,
    "hard": in_process.hard_set,
}

names = sys.argv[1:] or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"bench: no benchmark is named {', '.join(unknown)}; choose from {', '.join(BENCHMARKS)}")
if not DATA.is_dir() and names != ["perft"]:
    sys.exit("bench: the public data is missing; set ARBITER_DATA")
print("| Work | Median (range) | Target | |\n|---|---|---|---|")
rows = []
for name in names:
    for row in BENCHMARKS[name]():
        print(row.markdown(), flush=True)
        rows.append(row)
(ROOT / "dist").mkdir(exist_ok=True)
(ROOT / "dist/performance.svg").write_text(chart([row for row in rows if row.target is not None]))
